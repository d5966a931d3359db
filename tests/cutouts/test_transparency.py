import numpy as np
import pytest
from scipy import ndimage

from segmentation import SegmentationError
from segmentation.imaging import cutouts
from segmentation.imaging.cutouts import cut_out
from tests.pictures import disc_scene

PIXELS, _, DISC = disc_scene(150, 200)


@pytest.mark.parametrize("shape", [(1, 1), (1, 90), (70, 1), (130, 67)])
def test_alpha_rounds_to_the_mask(shape):
    rng = np.random.default_rng(0)
    for share in 0, 0.05, 0.5, 0.95, 1:
        mask = rng.random(shape) < share
        np.testing.assert_array_equal(cut_out(rng.random(shape), mask)[..., 3] >= 128, mask)


def test_only_the_edge_is_changed_and_the_background_is_gone():
    rgba = cut_out(PIXELS, DISC)
    deep = ndimage.distance_transform_edt(DISC) > 3
    np.testing.assert_array_equal(rgba[deep, :3], PIXELS[deep])
    assert (rgba[deep, 3] == 255).all()
    assert not rgba[ndimage.distance_transform_edt(~DISC) > 3].any()
    assert len(np.unique(rgba[..., 3])) > 20


def test_a_red_disc_keeps_no_green_from_its_background():
    cover = ndimage.gaussian_filter(DISC.astype(float), 0.8)
    rgba = cut_out(np.dstack([cover, 1 - cover, 0 * cover]), DISC)
    assert 255 * (1 - cover[DISC]).max() > 90
    assert rgba[rgba[..., 3] > 0, 1].max() < 20


def test_tiles_leave_no_seams(monkeypatch):
    tiled = cut_out(PIXELS, DISC)
    monkeypatch.setattr(cutouts, "TILE", 1000)
    np.testing.assert_allclose(tiled, cut_out(PIXELS, DISC), atol=1)


@pytest.mark.parametrize("mask", [DISC.T, DISC * 255])
def test_a_wrong_mask_is_refused(mask):
    with pytest.raises(SegmentationError, match="mask"):
        cut_out(PIXELS, mask)


def test_a_backdrop_fills_the_rest_and_a_crop_changes_no_pixel():
    pixels, _, truth = disc_scene(90, 200)
    whole, cropped = cut_out(pixels, truth), cut_out(pixels, truth, crop=True)
    np.testing.assert_array_equal(cropped, whole[11:80, 66:135])
    assert cropped[..., 3].sum() == whole[..., 3].sum()
    alpha = whole[..., 3:] / 255
    filled = cut_out(pixels, truth, backdrop="#00b140")
    np.testing.assert_allclose(
        filled[..., :3], alpha * whole[..., :3] + (1 - alpha) * (0, 177, 64), atol=1
    )
    assert (filled[..., 3] == 255).all()
    assert cut_out(pixels, truth & False, crop=True).shape == whole.shape
    with pytest.raises(SegmentationError, match="must be a colour"):
        cut_out(pixels, truth, backdrop="whitish")
