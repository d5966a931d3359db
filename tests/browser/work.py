"""Steps that the tests of keeping and sharing have in common."""

import io

from segmentation import load_project
from tests.pictures import disc_scene, file_of

FILE = file_of(disc_scene(600, 800, noise=0.2)[0]).getvalue()


def work_on_an_upload(visitor, name="disc.png"):
    visitor.upload("Upload a picture", name, FILE)
    visitor.draw("foreground", (0.4, 0.5), (0.6, 0.5))
    visitor.draw("background", (0.1, 0.1), (0.9, 0.1))
    visitor.go("Graph cut")
    visitor.slide("λ₂", 0.2)
    visitor.settle()
    visitor.go("Start")
    visitor.settle()


def screen(visitor):
    return visitor.overlay.tobytes(), visitor.shows


def shared(visitor):
    """What Share offers: its link, if there is one, and its project file."""
    visitor.press("Share")
    field = visitor.page.get_by_role("textbox", name="The link")
    offer = field.input_value() if field.count() else None, visitor.download("Project")
    visitor.page.keyboard.press("Escape")
    visitor.settle()
    return offer


def experiment_of(visitor):
    """As the server has it, fetched without touching the page."""
    document = visitor.page.evaluate("sessionStorage['segmentation-document']")
    address = visitor.page.evaluate("new URL('lab/download/', location).href")
    response = visitor.page.request.get(f"{address}{document}/project.zip?method=graphcut")
    return load_project(io.BytesIO(response.body())).experiment
