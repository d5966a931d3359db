import os
import shlex
import subprocess
import sys
import tomllib
from unittest import mock

import numpy as np
import pytest
from skimage import data as samples

from segmentation import GuidedCut, SegmentationError, segment
from segmentation.imaging.metrics import iou
from segmentation.locations import APP_FOLDER
from segmentation.methods.guided_cut.cues.grids import resize_map
from segmentation.methods.guided_cut.cues.proposals import spread_points
from segmentation.methods.guided_cut.networks.files import FILES, NETWORKS, is_installed
from segmentation.methods.guided_cut.networks.loading import load
from segmentation.progress import listening
from segmentation.scribbles import draw_stroke
from tests.pictures import disc_scene, random_scene

PIXELS, SCRIBBLES, _ = disc_scene()

needs_extra = pytest.mark.skipif(
    not is_installed() and "SEGMENTATION_REQUIRE_ALL" not in os.environ,
    reason="install the `learned` extra",
)


@pytest.fixture(params=NETWORKS)
def learned(request):
    return GuidedCut(features=request.param)


@pytest.fixture
def network(learned):
    return NETWORKS[learned.features]


@pytest.fixture
def hub(monkeypatch, network):
    """A stand-in for the hub's download function, on a machine without the model."""
    monkeypatch.delenv(network.variable, raising=False)
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_: None)
    with mock.patch("huggingface_hub.hf_hub_download") as download:
        yield download


def test_the_colour_features_import_no_pytorch():
    script = (
        "import sys, segmentation as s; s.segment([[0.0, 1.0]], [[1, 2]], s.GuidedCut());"
        "assert not {'torch', 'transformers', 'huggingface_hub'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_without_the_extra_the_message_names_it(monkeypatch, learned):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(SegmentationError, match="`learned` extra") as refusal:
        segment(PIXELS, SCRIBBLES, learned)
    project = tomllib.loads((APP_FOLDER / "pyproject.toml").read_text("utf-8"))["project"]
    command = shlex.split(str(refusal.value).split("`")[3], posix=False)
    words = sys.executable, "-m", "pip", "install", *project["optional-dependencies"]["learned"]
    assert tuple(word.strip('"') for word in command) == words


@needs_extra
def test_without_the_network_the_message_offers_a_folder(hub, network, learned):
    hub.side_effect = ConnectionError
    assert not network.is_downloaded() and not hub.called
    with pytest.raises(SegmentationError, match=f"network.*{network.variable}"):
        segment(PIXELS, SCRIBBLES, learned)


@needs_extra
def test_a_download_reports_its_size_and_can_be_cancelled(hub, network):
    def cancel_halfway(activity, fraction):
        if fraction == 0.5:
            raise TimeoutError(activity)

    hub.side_effect = lambda *_, tqdm_class: tqdm_class().update(network.megabytes * 5e5)
    with listening(cancel_halfway), pytest.raises(TimeoutError, match=f"{network.megabytes} MB"):
        network.download()


@needs_extra
def test_a_bad_folder_is_named_and_nothing_is_downloaded(
    hub, network, learned, monkeypatch, tmp_path
):
    monkeypatch.setenv(network.variable, str(tmp_path))
    with pytest.raises(SegmentationError, match=r"lacks config\.json"):
        segment(PIXELS, SCRIBBLES, learned)
    for name in FILES:
        (tmp_path / name).write_text("cut short")
    with pytest.raises(SegmentationError, match="damaged"):
        segment(PIXELS, SCRIBBLES, learned)
    assert not hub.called


@needs_extra
def test_the_real_model_tells_textures_apart_and_runs_once_a_picture(network, learned):
    truth = ~samples.horse()
    gravel, brick = (each[:328, :400] / 255 for each in (samples.gravel(), samples.brick()))
    gravel, brick = ((each - each.mean()) / each.std() / 10 + 0.5 for each in (gravel, brick))
    image = np.where(truth, gravel, brick).clip(0, 1)
    scribbles = np.zeros(truth.shape, np.uint8)
    scribbles[130:135, 130:230], scribbles[30:35, 40:200] = 1, 2
    model = load(network, network.folder())
    encoder = getattr(model, "vision_encoder", model)
    with (
        mock.patch.object(encoder, "forward", wraps=encoder.forward) as runs,
        mock.patch("huggingface_hub.hf_hub_download", side_effect=AssertionError),
    ):
        score = iou(segment(image, scribbles, learned).mask, truth)
        segment(image.copy(), np.roll(scribbles, 3), learned)
    assert runs.call_count == 1
    assert score > max(0.75, iou(segment(image, scribbles, GuidedCut()).mask, truth))


@needs_extra
@pytest.mark.parametrize(
    ("features", "size"), [("dinov2", (300, 2)), ("dinov2", (1, 40)), ("sam2", (1, 40))]
)
def test_the_real_model_takes_thin_pictures(features, size):
    image, scribbles = random_scene(np.random.default_rng(0), *size)
    result = segment(np.zeros_like(image), scribbles, GuidedCut(features))
    assert np.isfinite(result.costs).all()
    np.testing.assert_array_equal(result.mask[scribbles > 0], scribbles[scribbles > 0] == 1)


@needs_extra
def test_the_strokes_choose_between_a_part_and_the_whole():
    """The same foreground stroke on the cup, with and without a stroke on its saucer."""
    coffee, on_cup, on_saucer = samples.coffee(), (250, 290), (330, 320)
    scribbles = draw_stroke(np.zeros((400, 600), np.uint8), [(230, 220), (340, 230)], 7, 1)
    scribbles = draw_stroke(scribbles, [(30, 30), (30, 350)], 7, 2)
    scribbles = draw_stroke(scribbles, [(570, 30), (570, 350)], 7, 2)
    part = draw_stroke(scribbles, [(120, 220), (170, 320), (260, 360)], 7, 2)
    result = segment(coffee, part, GuidedCut("sam2"))
    assert result.mask[on_cup] and not result.mask[on_saucer]
    chosen, *others = result.proposals
    proposed = resize_map(chosen.log_odds, (400, 600)) > 0
    assert len(others) == 5 and proposed[on_cup] and not proposed[on_saucer]
    assert all(part[int(y * 400), int(x * 600)] == 1 for x, y in chosen.points)
    whole = draw_stroke(scribbles, [(120, 220), (170, 320), (260, 360)], 7, 1)
    assert segment(coffee, whole, GuidedCut("sam2")).mask[on_saucer]


def test_prompts_reach_the_ends_of_the_strokes_first():
    strokes = np.zeros((10, 100), bool)
    strokes[4, 10:91] = True
    points = np.multiply(spread_points(strokes, 3), (100, 10))
    np.testing.assert_allclose(points, [(10.5, 4.5), (90.5, 4.5), (50.5, 4.5)])
