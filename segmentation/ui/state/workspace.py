"""One visitor's documents: the one on screen, and a few recent ones to go back to."""

import threading
from collections import deque

from segmentation.limits import RECENT_PICTURES
from segmentation.ui.state.document import Document
from segmentation.ui.state.opening import FIRST_SAMPLE, sample_document
from segmentation.ui.state.page_parameters import with_spectral_picture
from segmentation.workflows.failures import FAILURES


class Workspace:
    def __init__(self) -> None:
        self.documents = [sample_document(FIRST_SAMPLE)]  # The newest first.
        self._sliders: dict[str, object] = {}  # As they last were outside the prepared failures.
        self.handled_events: deque[str] = deque(maxlen=1000)
        # A run that has been superseded may still be finishing while the next one starts.
        self.lock = threading.RLock()

    @property
    def document(self) -> Document:
        return self.documents[0]

    @property
    def nbytes(self) -> int:
        with self.lock:
            return sum(document.nbytes for document in self.documents)

    def show(self, document: Document) -> None:
        """Bring a document to the front. Untouched samples are not worth keeping."""
        with self.lock:
            if self.document.sample not in FAILURES:
                self._sliders = self.document.values
            others = [
                other for other in self.documents if other is not document and other.holds_work
            ]
            # A visitor's own pictures are the last to be forgotten.
            kept = sorted(others, key=lambda other: other.sample is not None)[: RECENT_PICTURES - 1]
            for other in others:
                other.release()
            self.documents = [document, *kept]

    def show_new(self, document: Document) -> None:
        """The sliders stay where they were, except that a prepared failure brings its own."""
        with self.lock:
            self.show(document)
            if document.sample not in FAILURES:
                document.values = with_spectral_picture(self._sliders, "current")
