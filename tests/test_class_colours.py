import numpy as np
import pytest
from matplotlib.colors import to_rgba_array
from skimage.color import deltaE_ciede2000, rgb2lab

from segmentation.class_colours import CLASS_COLOURS

# Machado, Oliveira and Fernandes's (2009) simulations, which act on linear RGB.
VISIONS = {
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.parametrize("vision", VISIONS)
def test_any_two_classes_can_be_told_apart(vision):
    rgb = to_rgba_array(CLASS_COLOURS)[:, :3]
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    seen = np.clip(linear @ np.transpose(VISIONS[vision]), 0, 1)
    lab = rgb2lab(np.where(seen <= 0.0031308, 12.92 * seen, 1.055 * seen ** (1 / 2.4) - 0.055))
    first, second = np.triu_indices(len(CLASS_COLOURS), 1)
    assert deltaE_ciede2000(lab[first], lab[second]).min() >= 15
