import os
import subprocess
import sys
from unittest import mock

import numpy as np
import pytest
from skimage import data as samples

from segmentation import GuidedCut, SegmentationError, segment
from segmentation.imaging.metrics import iou
from segmentation.methods.guided_cut.cues import dinov2, dinov2_files
from segmentation.progress import listening
from tests.pictures import disc_scene, random_scene

PIXELS, SCRIBBLES, _ = disc_scene()
LEARNED = GuidedCut(features="dinov2")

needs_extra = pytest.mark.skipif(
    not dinov2_files.is_installed() and "SEGMENTATION_REQUIRE_ALL" not in os.environ,
    reason="install the `learned` extra",
)


@pytest.fixture
def hub(monkeypatch):
    """A stand-in for the hub's download function, on a machine without the model."""
    monkeypatch.delenv(dinov2_files.FOLDER_VARIABLE, raising=False)
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_: None)
    with mock.patch("huggingface_hub.hf_hub_download") as download:
        yield download


def test_the_colour_features_import_no_pytorch():
    script = (
        "import sys, segmentation as s; s.segment([[0.0, 1.0]], [[1, 2]], s.GuidedCut());"
        "assert not {'torch', 'transformers', 'huggingface_hub'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_without_the_extra_the_message_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(SegmentationError, match="`learned` extra"):
        segment(PIXELS, SCRIBBLES, LEARNED)


@needs_extra
def test_without_the_network_the_message_offers_a_folder(hub):
    hub.side_effect = ConnectionError
    assert not dinov2_files.is_downloaded() and not hub.called
    with pytest.raises(SegmentationError, match=r"network.*SEGMENTATION_DINOV2"):
        segment(PIXELS, SCRIBBLES, LEARNED)


@needs_extra
def test_a_download_reports_its_size_and_can_be_cancelled(hub):
    def cancel_halfway(activity, fraction):
        if fraction == 0.5:
            raise TimeoutError(activity)

    hub.side_effect = lambda *_, tqdm_class: tqdm_class(total=88e6).update(44e6)
    with listening(cancel_halfway), pytest.raises(TimeoutError, match="88 MB"):
        dinov2_files.download_model()


@needs_extra
def test_a_bad_folder_is_named_and_nothing_is_downloaded(hub, monkeypatch, tmp_path):
    monkeypatch.setenv(dinov2_files.FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(SegmentationError, match=r"lacks config\.json"):
        segment(PIXELS, SCRIBBLES, LEARNED)
    for name in dinov2_files.FILES:
        (tmp_path / name).write_text("cut short")
    with pytest.raises(SegmentationError, match="damaged"):
        segment(PIXELS, SCRIBBLES, LEARNED)
    assert not hub.called


@needs_extra
def test_the_real_model_tells_textures_apart_and_runs_once_a_picture():
    truth = ~samples.horse()
    gravel, brick = (each[:328, :400] / 255 for each in (samples.gravel(), samples.brick()))
    gravel, brick = ((each - each.mean()) / each.std() / 10 + 0.5 for each in (gravel, brick))
    image = np.where(truth, gravel, brick).clip(0, 1)
    scribbles = np.zeros(truth.shape, np.uint8)
    scribbles[130:135, 130:230], scribbles[30:35, 40:200] = 1, 2
    network = dinov2._load_network(dinov2_files.model_folder())
    with (
        mock.patch.object(network, "forward", wraps=network.forward) as runs,
        mock.patch("huggingface_hub.hf_hub_download", side_effect=AssertionError),
    ):
        learned = iou(segment(image, scribbles, LEARNED).mask, truth)
        segment(image.copy(), np.roll(scribbles, 3), LEARNED)
    assert runs.call_count == 1
    assert learned > max(0.75, iou(segment(image, scribbles, GuidedCut()).mask, truth))


@needs_extra
@pytest.mark.parametrize("size", [(1, 40), (300, 2)])
def test_the_real_model_takes_thin_pictures(size):
    image, scribbles = random_scene(np.random.default_rng(0), *size)
    result = segment(np.zeros_like(image), scribbles, LEARNED)
    assert np.isfinite(result.costs).all()
    np.testing.assert_array_equal(result.mask[scribbles > 0], scribbles[scribbles > 0] == 1)
