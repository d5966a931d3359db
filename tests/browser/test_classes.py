"""More than two classes, from the first stroke to the downloads."""

import csv
import io

import numpy as np
import tifffile

from tests.pictures import file_of

# Green, with a red band that reaches from top to bottom, and two yellow squares.
TRUTH = np.full((120, 180), 2, np.uint8)
TRUTH[:, 80:110], TRUTH[20:50, 20:50], TRUTH[70:110, 130:170] = 1, 3, 3
PIXELS = np.uint8([(0, 0, 0), (200, 40, 40), (40, 160, 60), (230, 220, 60)])[TRUTH]


def test_three_classes_are_labelled_reloaded_and_downloaded(visit, url):
    visitor = visit()
    visitor.upload("Upload a picture", "field.png", file_of(PIXELS).getvalue())
    visitor.draw("foreground", (0.52, 0.2), (0.52, 0.8))
    visitor.draw("background", (0.1, 0.8), (0.3, 0.8))
    visitor.press("Add a class")
    assert "Class 3 has no strokes" in visitor.text
    visitor.page.keyboard.type("=Blé, *ripe*")
    visitor.page.keyboard.press("Enter")
    visitor.settle()
    visitor.drag((0.15, 0.3), (0.22, 0.3))
    visitor.settle()
    np.testing.assert_array_equal(visitor.labels, TRUTH)

    visitor.open(url)
    np.testing.assert_array_equal(visitor.labels, TRUTH)
    labels = tifffile.imread(io.BytesIO(visitor.download("Label picture")))
    np.testing.assert_array_equal(labels, TRUTH)
    assert list(csv.reader(io.StringIO(visitor.download("Areas (CSV)").decode("utf-8-sig")))) == [
        ["label", "name", "pixels", "share", "regions"],
        ["1", "Foreground", "3600", "0.166667", "1"],
        ["2", "Background", "15500", "0.717593", "2"],
        ["3", "'=Blé, *ripe*", "2500", "0.115741", "2"],
    ]

    visitor.go("Colour mixtures")
    assert "=Blé, *ripe*" in visitor.page.locator(".legend").first.inner_text()
    visitor.page.get_by_text("Classes", exact=True).click()
    visitor.press("Remove Foreground")
    assert set(np.unique(visitor.scribbles)) == {0, 1, 2} and visitor.labels[30, 30] == 2
    visitor.press("Undo")
    np.testing.assert_array_equal(visitor.labels, TRUTH)
