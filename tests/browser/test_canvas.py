"""Zooming, panning, and the gestures that must not draw."""

import numpy as np

from segmentation.workflows.samples import load_photograph
from tests.pictures import file_of

COFFEE = load_photograph("coffee")


def zoom_of(visitor):
    sheet = visitor.stage.locator(".sheet")
    return sheet.bounding_box()["width"] / visitor.stage.bounding_box()["width"]


def centre_of(visitor):
    box = visitor.stage.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_pinch_a_middle_click_and_a_control_click_never_draw(visit):
    visitor = visit("graph_cut?sample=coffee", has_touch=True)
    page, (x, y) = visitor.page, centre_of(visitor)
    touch = visitor.context.new_cdp_session(page)
    for kind, offsets in [
        ("touchStart", [-20]),
        ("touchMove", [-25]),
        ("touchStart", [-25, 25]),
        ("touchMove", [-75, 75]),
        ("touchEnd", []),
    ]:
        points = [{"x": x + offset, "y": y, "id": id_} for id_, offset in enumerate(offsets)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    visitor.settle()
    assert abs(zoom_of(visitor) - 3) < 0.05

    left = visitor.stage.locator(".sheet").bounding_box()["x"]
    visitor.drag((0.5, 0.5), (0.52, 0.5), button="middle")
    assert visitor.stage.locator(".sheet").bounding_box()["x"] > left + 20
    visitor.stage.click(modifiers=["Control"])
    visitor.settle()
    np.testing.assert_array_equal(visitor.scribbles, COFFEE.scribbles)

    visitor.draw("background", (0.45, 0.5))  # A stroke lands where it is drawn, at any zoom.
    changed = np.argwhere(visitor.scribbles != COFFEE.scribbles)
    assert len(changed) and abs(changed - (200, 270)).max() <= 3


def test_the_wheel_zooms_in_and_otherwise_scrolls_the_page(visit):
    visitor = visit("graph_cut?sample=coffee")
    mouse, top = visitor.page.mouse, visitor.stage.bounding_box()["y"]
    mouse.move(*centre_of(visitor))
    mouse.wheel(0, -100)
    visitor.settle()
    assert zoom_of(visitor) > 1.2 and visitor.stage.bounding_box()["y"] == top
    visitor.page.keyboard.press("0")
    visitor.page.wait_for_timeout(500)
    mouse.wheel(0, 100)
    visitor.settle()
    assert zoom_of(visitor) < 1.01 and visitor.stage.bounding_box()["y"] < top


def test_tab_in_the_middle_of_a_stroke_keeps_it(visit):
    visitor = visit("graph_cut?sample=coffee")
    keyboard, mouse, (x, y) = visitor.page.keyboard, visitor.page.mouse, centre_of(visitor)
    visitor.press("Clear")
    visitor.stage.focus()
    keyboard.down("Shift")
    for key in "ArrowRight", "ArrowRight", "Tab":
        keyboard.press(key)
    keyboard.up("Shift")
    mouse.move(x, y + 50)
    mouse.down()
    keyboard.press("Tab")
    mouse.move(x - 100, y + 50)
    mouse.up()
    visitor.settle()
    assert visitor.scribbles[200, 300:324].all() and visitor.scribbles[220:, 230].any()


def test_a_panorama_can_be_drawn_on(visit):
    visitor = visit()
    panorama = np.tile(COFFEE.pixels[::4, ::4], (1, 9, 1))
    visitor.upload("Upload a picture", "wide.png", file_of(panorama).getvalue())
    assert visitor.stage.locator(".sheet").bounding_box()["height"] > 200
    overview = visitor.stage.locator(".overview")
    overview.click(position={"x": 2, "y": 5})
    visitor.draw("foreground", (0.05, 0.5))
    assert np.flatnonzero(visitor.scribbles.any(axis=0)).mean().round() in (31, 32)
