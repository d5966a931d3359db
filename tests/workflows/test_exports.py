import io
import runpy
import zipfile
from xml.etree import ElementTree

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image
from scipy.io import loadmat

from segmentation import GMM, GrabCut, GraphCut, GuidedCut, Histogram, segment
from segmentation.figures.collection import all_figures, encode_figures
from segmentation.figures.mixtures import ellipsoids
from segmentation.methods.segmenting import segment_scene
from segmentation.projects.project import Project
from segmentation.stages import Picture, Scene
from segmentation.workflows.exports import encode_mat, encode_npz
from segmentation.workflows.scripts import encode_script
from tests.pictures import disc_scene

PIXELS, SCRIBBLES, _ = disc_scene(noise=0.25)
SCENE = Scene(Picture(PIXELS / 255), SCRIBBLES)


@pytest.mark.parametrize(
    "settings", [Histogram(9, 1), GMM(2), GraphCut(3, 0.1, 1), GrabCut((9, 5, 70, 55)), GuidedCut()]
)
@pytest.mark.parametrize("pixels", [PIXELS, PIXELS[..., 0] / 256])
def test_the_script_gives_the_same_mask(settings, pixels, tmp_path):
    content = encode_script(Project.of_arrays(pixels, SCRIBBLES, settings, max_side=50))
    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path)
    runpy.run_path(str(tmp_path / "reproduce.py"))
    expected = segment(pixels, SCRIBBLES, settings, max_side=50).mask
    np.testing.assert_array_equal(Image.open(tmp_path / "mask.png"), 255 * expected)


def test_the_notebook_gives_the_same_labels_and_shows_the_figures(tmp_path):
    scribbles = SCRIBBLES.copy()
    scribbles[-6:-3, 5:25] = 3
    content = encode_script(Project.of_arrays(PIXELS, scribbles, GraphCut(k=2)))
    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path)
    notebook = nbformat.read(tmp_path / "reproduce.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    expected = segment(PIXELS, scribbles, GraphCut(k=2)).labels
    np.testing.assert_array_equal(Image.open(tmp_path / "labels.png"), expected)
    result, figures = (notebook.cells[number].outputs for number in (3, 5))
    assert len(figures) > 4 and all("image/png" in each.data for each in (*result, *figures))


@pytest.mark.parametrize(("encode", "load"), [(encode_npz, np.load), (encode_mat, loadmat)])
def test_the_arrays_let_a_student_check_each_stage(encode, load):
    result = segment_scene(SCENE, GraphCut(neighbourhood=4, lambda1=1, lambda2=2))
    saved = load(io.BytesIO(encode(result.arrays())))
    image, mask = saved["image"], saved["mask"] > 0
    members = image[(saved["scribbles"] == 2) & (saved["clusters"] == 3)]
    np.testing.assert_allclose(saved["mu2"][2], members.mean(axis=0))
    np.testing.assert_allclose(saved["Sigma2"][2], np.cov(members.T, bias=True) + 1e-6 * np.eye(3))
    right = 1 + 2 * np.exp(-(np.diff(image, axis=1) ** 2).sum(axis=2) / (2 * saved["beta"]))
    np.testing.assert_allclose(saved["r_right"][:, :-1], right, rtol=1e-6)
    energy = np.where(mask, saved["q1"], saved["q2"]).sum() + right[np.diff(mask, axis=1)].sum()
    energy += saved["r_down"][:-1][np.diff(mask, axis=0)].sum()
    assert saved["energy"].item() == pytest.approx(energy)


@pytest.mark.parametrize("settings", [Histogram(), GraphCut()])
def test_figures_come_as_png_and_svg(settings):
    figures = all_figures(SCENE, segment_scene(SCENE, settings))
    archive = zipfile.ZipFile(io.BytesIO(encode_figures(figures)))
    assert len(figures) == 6
    for name in figures:
        assert np.array(Image.open(archive.open(f"{name}.png"))).std() > 10
        assert ElementTree.parse(archive.open(f"{name}.svg")).getroot().tag.endswith("svg")


def test_ellipsoids_lie_two_deviations_from_their_means():
    mixture = segment_scene(SCENE, GMM()).models[1]
    for mesh, mean, covariance in zip(
        ellipsoids(mixture), mixture.means, mixture.covariances, strict=True
    ):
        offsets = mesh.reshape(3, -1).T - mean
        np.testing.assert_allclose((offsets @ np.linalg.inv(covariance) * offsets).sum(axis=1), 4)
