"""Links, projects, and visitors who must not meet."""

import io

import numpy as np
import pytest
from PIL import Image

from segmentation import GraphCut, NormalizedCut, load_project, segment
from segmentation.cli import main
from tests.browser.driver import decode
from tests.browser.work import FILE, experiment_of, screen, shared, work_on_an_upload


def test_a_link_carries_the_working_size_the_box_and_the_answer(visit):
    lecturer, student = visit("?sample=thin-structure"), visit()
    lecturer.choose("Working size", "Up to 320 pixels a side")
    lecturer.press("Show the answer")
    student.open(shared(lecturer)[0])
    assert "Answer." in student.text and screen(student) == screen(lecturer)
    lecturer.choose("Current picture", "Rocket")
    lecturer.go("Start")
    lecturer.choose("Working size", "Up to 320 pixels a side")
    lecturer.go("Cut out")
    lecturer.draw("box", (0.3, 0.1), (0.7, 0.95))
    student.open(shared(lecturer)[0])
    assert student.page.title().startswith("Cut out") and student.shows.startswith("GrabCut")
    assert screen(student) == screen(lecturer) and max(student.overlay.shape) == 320
    assert experiment_of(student) == experiment_of(lecturer)


def test_the_link_is_copied_without_the_clipboard_that_only_https_has(visit):
    visitor = visit("graph_cut?sample=cell&lambda2=10")
    visitor.page.evaluate("delete Navigator.prototype.clipboard")
    visitor.press("Share")
    visitor.press("Copy the link")
    visitor.page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    visitor.page.keyboard.press("Control+v")
    assert visitor.page.evaluate("document.activeElement.value") == visitor.page.url


def test_bad_values_in_a_link_are_passed_over_with_a_message(visit):
    visitor = visit("graph_cut?sample=**x**&k=900&lambda1=2")
    assert "unknown sample '**x**'" in visitor.text and "k must be a whole number" in visitor.text
    assert visitor.shows == repr(GraphCut(lambda1=2))


def test_an_upload_is_shared_as_a_project_that_gives_one_mask_everywhere(visit, tmp_path):
    first = visit()
    work_on_an_upload(first)
    mask, (link, saved) = decode(first.download("Mask")), shared(first)
    assert link is None
    second = visit()
    second.upload("Open a project", "disc.zip", saved)
    assert screen(second) == screen(first)
    project = load_project(io.BytesIO(saved))
    result = segment(project.image, project.scribbles, project.settings, project.max_side)
    np.testing.assert_array_equal(255 * result.mask, mask)
    (tmp_path / "p.zip").write_bytes(saved)
    assert main(["cut", str(tmp_path / "p.zip"), "-o", str(tmp_path / "mask.png")]) == 0
    np.testing.assert_array_equal(Image.open(tmp_path / "mask.png"), mask)


@pytest.mark.parametrize(
    ("address", "title"),
    [
        ("spectral_cuts?spectral_picture=test+3&sigma_distance=25", "Spectral cuts"),
        ("?sample=cell&cutout_method=grabcut", "Start"),
    ],
)
def test_a_project_opens_as_the_same_experiment_on_its_page(visit, address, title):
    first, second = visit(address), visit()
    second.upload("Open a project", "saved.zip", shared(first)[1])
    assert second.page.title().startswith(title)
    assert experiment_of(second) == experiment_of(first)
    assert experiment_of(second).settings(NormalizedCut) == NormalizedCut()


def test_no_route_leads_to_another_visitors_picture(visit, url):
    first, second = visit(), visit()
    untouched = screen(second)
    work_on_an_upload(first, "private.png")
    document = first.page.evaluate("sessionStorage['segmentation-document']")
    address = f"{url}/lab/download/{document}/project.zip?method=graphcut"
    assert [each.page.request.get(address).status for each in (first, second)] == [200, 404]
    second.page.evaluate("id => sessionStorage['segmentation-document'] = id", document)
    second.open(first.page.url)
    assert screen(second) == untouched
    before = experiment_of(first)
    second.page.evaluate("document => segmentationOutbox.send({kind: 'clear', document})", document)
    second.press("Your work")
    assert "private" not in second.page.locator("body").inner_text()
    assert experiment_of(first) == before
    assert "segmentation_visitor" not in first.page.evaluate("document.cookie")


def test_a_file_name_stays_text(visit):
    visitor = visit()
    for name in "![x](y) **b** <i>.png", "=1+1 :red[a] :smile: $x$ www.a.b `c`.png":
        visitor.upload("Upload a picture", name, b"notes")
        alert = visitor.page.get_by_test_id("stAlert").filter(has_text="not loaded")
        assert name in alert.inner_text().replace("\u2060", "")
        assert alert.locator("img, a, strong, i, code").count() == 0
        visitor.upload("Upload a picture", name, FILE)
        assert visitor.page.get_by_role("combobox", name="Current picture").input_value() == name
        visitor.download("Scribbles")
        assert visitor.download_name[0].isalnum() and not set(visitor.download_name) & set("<*=[$")
    visitor.press("Your work")
    assert name in visitor.page.get_by_test_id("stPopoverBody").inner_text().replace("\u2060", "")
