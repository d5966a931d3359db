"""Figures that follow the hand, with what is on screen checked against the package."""

import base64
import re

import numpy as np

from segmentation import GMM, GraphCut, Histogram, segment
from segmentation.imaging.images import as_image, to_grey
from segmentation.workflows.samples import load_photograph

COFFEE = load_photograph("coffee")
LIT = """(canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return btoa(Array.from(new Uint32Array(data.buffer), (rgba) => +(rgba >>> 24 > 254)).join(""));
}"""


def mask_of(settings, scribbles=COFFEE.scribbles):
    return segment(COFFEE.pixels, scribbles, settings).mask


def move_to(visitor, target, x, y):
    box = target.bounding_box()
    visitor.page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])


def wait_until_shown(visitor, setting):
    visitor.stage.and_(visitor.page.locator(f'[data-shows*="{setting},"]')).wait_for()


def value_of(slider):
    return float(slider.get_attribute("aria-valuenow"))


def test_a_drag_shows_the_real_mask_and_is_one_step_for_undo(visit):
    visitor = visit("graph_cut?sample=coffee")
    slider, mouse = visitor.slider("λ₂"), visitor.page.mouse
    for step, fraction in enumerate((0.7, 0.2)):
        move_to(visitor, slider.locator(".rail"), fraction, 0.5)
        if step == 0:
            mouse.down()
        wait_until_shown(visitor, f"lambda2={value_of(slider)}")
        assert visitor.shows_mask(mask := mask_of(GraphCut(lambda2=value_of(slider))))
    assert visitor.page.get_by_role("button", name="Undo", exact=True).is_disabled()
    mouse.up()
    visitor.settle()
    assert visitor.shows_mask(mask)
    visitor.press("Undo")
    assert value_of(slider) == 45 and visitor.shows_mask(mask_of(GraphCut()))

    visitor.page.keyboard.press("f")
    for step, point in enumerate([(0.9, 0.9), (0.95, 0.6)]):
        move_to(visitor, visitor.stage, *point)
        if step == 0:
            mouse.down()
    visitor.page.wait_for_function(
        "({ canvas }) => canvas.painted.labels.values[360 * 600 + 540] === 1",
        arg=visitor.stage.element_handle(),
    )
    previewed = visitor.labels
    np.testing.assert_array_equal(visitor.scribbles, COFFEE.scribbles)
    mouse.up()
    visitor.settle()
    np.testing.assert_array_equal(previewed == 1, mask_of(GraphCut(), visitor.scribbles))
    np.testing.assert_array_equal(visitor.labels, previewed)


def test_sliders_take_a_new_value_every_three_pixels(visit):
    visitor = visit("histograms?sample=coffee")
    longest_rest = """async (track) => {
        const root = track.closest("[data-module]");
        const address = new URL(`${root.dataset.folder}/slider/scale.js`, document.baseURI);
        const { Scale } = await import(address);
        return Math.max(...[120, 260, 400, 730].map((pixels) => {
            const scale = new Scale(root.mounted.widget.parameter, pixels), rests = {};
            for (let x = 0; x < pixels; x += 0.25)
                rests[scale.valueAt(x / pixels)] = (rests[scale.valueAt(x / pixels)] ?? 0) + 0.25;
            return Math.max(...Object.values(rests));
        }));
    }"""
    for page, labels in ("Histograms", ("Bins", "Smoothing")), ("Graph cut", ("λ₁", "λ₂")):
        visitor.go(page)
        for label in labels:
            assert visitor.slider(label).evaluate(longest_rest) <= 3, label


def test_a_slider_by_keyboard_by_touch_and_by_play(visit):
    visitor = visit("histograms?sample=coffee", has_touch=True)
    slider = visitor.slider("Bins")
    for key, expected in ("ArrowRight", 65), ("PageUp", 96), ("Home", 2), ("End", 256):
        slider.press(key)
        assert value_of(slider) == expected
    slider.locator(".rail").tap()
    visitor.settle()
    tapped = int(value_of(slider))
    assert visitor.shows_mask(mask_of(Histogram(bins=tapped)))
    assert 20 < tapped < 200

    visitor.page.get_by_role("button", name="Play Bins").first.click()
    visitor.stage.and_(visitor.page.locator(f':not([data-shows*="bins={tapped},"])')).wait_for()
    visitor.press("Pause Bins")
    assert visitor.shows_mask(mask_of(Histogram(bins=int(value_of(slider)))))
    visitor.press("Undo")
    assert value_of(slider) == tapped


def lit_pixels(visitor):
    lit = visitor.stage.locator(".lit")
    lit.wait_for()
    return np.frombuffer(base64.b64decode(lit.evaluate(LIT)), np.uint8).reshape(400, 600) == ord(
        "1"
    )


def test_pointing_links_the_picture_and_the_charts(visit):
    visitor = visit("histograms?sample=coffee&bins=5", size=(1920, 1080))
    image = as_image(COFFEE.pixels)
    chart = visitor.page.locator("[data-module=densities]").first
    move_to(visitor, chart.locator("svg"), 0.55, 0.4)
    np.testing.assert_array_equal(lit_pixels(visitor), abs(to_grey(image) - 0.5) < 0.125)
    move_to(visitor, visitor.stage, 0.35, 0.13)  # The cup's white rim.
    chart.get_by_text("Intensities 0.875 to 1.000").wait_for()
    assert visitor.stage.locator(".lit").is_hidden()

    visitor.go("Colour mixtures")
    chart = visitor.page.locator("[data-module=colours]").first
    cube, widget = chart.locator("canvas"), "(root) => root.mounted.widget"
    x, y = chart.evaluate(f"{widget}.shapes.at(-1).outline.centre")
    cube.hover(position={"x": x, "y": y})
    name, number = re.match(r"(\w+), Gaussian (\d)", chart.locator(".note").inner_text()).groups()
    mixture = segment(COFFEE.pixels, COFFEE.scribbles, GMM()).models[name == "Background"]
    offsets = image - mixture.means[int(number) - 1]
    squared = np.sum(
        offsets @ np.linalg.inv(mixture.covariances[int(number) - 1]) * offsets, axis=2
    )
    np.testing.assert_array_equal(lit_pixels(visitor), squared <= 4)

    at_first = chart.evaluate(f"{widget}.directions")
    cube.press("ArrowRight")
    turned = chart.evaluate(f"{widget}.directions")
    visitor.slide("Components", 0)
    visitor.settle()
    assert chart.evaluate(f"{widget}.shapes.length") == 2
    assert chart.evaluate(f"{widget}.directions") == turned != at_first
