"""Reloads, links, projects, and visitors who must not meet."""

import io
from urllib.parse import urlsplit

import numpy as np
import pytest
from PIL import Image
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from segmentation import GraphCut, load_project, segment
from segmentation.cli import main
from tests.browser.driver import decode
from tests.pictures import disc_scene, file_of

FILE = file_of(disc_scene(600, 800, noise=0.2)[0]).getvalue()


def work_on_an_upload(visitor, name="disc.png"):
    visitor.upload("Upload a picture", name, FILE)
    visitor.draw("foreground", (0.4, 0.5), (0.6, 0.5))
    visitor.draw("background", (0.1, 0.1), (0.9, 0.1))
    visitor.slide("λ₂", 0.2)
    visitor.settle()


def screen(visitor):
    return (
        visitor.page.locator(".picture").get_attribute("src"),
        visitor.overlay.tobytes(),
        visitor.shows,
    )


def shared_link(visitor):
    visitor.press("Share")
    return visitor.page.get_by_test_id("stPopoverBody").locator("code").inner_text()


def test_a_reload_keeps_the_work_even_after_a_link(visit):
    visitor = visit("?sample=cat&k=3")
    work_on_an_upload(visitor)
    before = screen(visitor)
    visitor.open(visitor.page.url)
    assert screen(visitor) == before
    visitor.press("Undo")
    assert np.unique(visitor.scribbles).tolist() == [0, 1]


def test_a_stroke_drawn_while_the_connection_is_down_arrives_later(visit, url):
    visitor, sockets, is_down = visit(), [], []

    def relay(socket):
        sockets.append(socket)
        server = socket.connect_to_server()
        socket.on_message(lambda message: is_down or server.send(message))

    visitor.page.route_web_socket("**/stream", relay)
    visitor.open(url)
    work_on_an_upload(visitor)
    is_down.append(True)
    visitor.drag((0.9, 0.9))
    visitor.page.wait_for_timeout(300)
    assert visitor.scribbles[432, 576] == 0
    is_down.clear()
    sockets[-1].close()
    visitor.settle()
    assert len(sockets) == 2 and visitor.scribbles[432, 576] == 2


def test_an_upload_is_still_there_after_opening_a_sample(visit):
    visitor = visit()
    work_on_an_upload(visitor)
    before = screen(visitor)
    visitor.press("Rocket")
    visitor.choose("Current picture", "disc.png")
    assert screen(visitor) == before


def test_a_link_restores_an_experiment_in_a_fresh_browser(visit):
    lecturer = visit("graph_cut")
    lecturer.choose("Current picture", "Rocket")
    lecturer.slide("λ₁", 0.9)
    lecturer.settle()
    lecturer.press("4", role="radio")
    link = urlsplit(shared_link(lecturer))
    student = visit(f"{link.path[1:]}?{link.query}")
    assert student.page.title().startswith("Graph cut")
    assert screen(student) == screen(lecturer) and "neighbourhood=4" in student.shows


def test_bad_values_in_a_link_fall_back_with_a_message(visit):
    visitor = visit("graph_cut?sample=**x**&k=900&lambda1=2")
    assert "unknown sample '**x**'" in visitor.text and "k must be a whole number" in visitor.text
    assert visitor.shows == repr(GraphCut(lambda1=2))


def test_a_project_gives_one_mask_in_the_app_python_and_the_shell(visit, tmp_path):
    first = visit()
    work_on_an_upload(first)
    mask, saved = decode(first.download("Mask")), first.download("Project")
    second = visit()
    second.upload("Open a project", "disc.zip", saved)
    assert screen(second) == screen(first)
    project = load_project(io.BytesIO(saved))
    result = segment(project.image, project.scribbles, project.settings, project.max_side)
    np.testing.assert_array_equal(255 * result.mask, mask)
    (tmp_path / "p.zip").write_bytes(saved)
    assert main(["cut", str(tmp_path / "p.zip"), "-o", str(tmp_path / "mask.png")]) == 0
    np.testing.assert_array_equal(Image.open(tmp_path / "mask.png"), mask)


def test_two_visitors_never_see_each_others_pictures(visit):
    first, second = visit(), visit()
    untouched = screen(second)
    work_on_an_upload(first, "private.png")
    second.open(first.page.url)
    assert screen(second) == untouched
    second.open(shared_link(first))
    assert screen(second)[0] == untouched[0]
    second.page.get_by_role("combobox", name="Current picture").click()
    assert "private" not in second.page.get_by_role("listbox").inner_text()


@pytest.mark.parametrize(
    "name", ["![x](y) **b** <i>.png", "=1+1.png", ":red[a] :smile: $x$ www.a.b `c`.png"]
)
def test_a_file_name_stays_text(visit, name):
    visitor = visit()
    visitor.upload("Upload a picture", name, b"notes")
    alert = visitor.page.get_by_test_id("stAlert")
    assert name in alert.inner_text().replace("\u2060", "")
    assert alert.locator("img, a, strong, i, code").count() == 0
    visitor.upload("Upload a picture", name, FILE)
    assert visitor.page.get_by_role("combobox", name="Current picture").input_value() == name
    visitor.download("Scribbles")
    assert visitor.download_name[0].isalnum() and not set(visitor.download_name) & set("<*=[$")


def test_another_sites_page_cannot_connect(url):
    stream = f"{url.replace('http', 'ws')}/_stcore/stream"
    with connect(stream, origin=url, proxy=None):
        pass
    with pytest.raises(InvalidStatus, match="403"):
        connect(stream, origin="http://localhost:1", proxy=None)
