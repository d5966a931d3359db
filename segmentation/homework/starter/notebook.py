"""The starter notebook."""

from string import Template

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from segmentation.homework.exercises import EXERCISES

WORDS = {
    "first": "0",
    "last_cluster": "K − 1",
    "sigma_shape": "K × 3 × 3",
    "second_row": "`width`",
    "solver": """\
PyMaxflow finds the cut. Its calls are:

```python
import maxflow

graph = maxflow.GraphFloat()
nodes = graph.add_nodes(count)
graph.add_grid_tedges(nodes, weights_to_source, weights_to_sink)
graph.add_edges(first_nodes, second_nodes, weights_there, weights_back)
graph.maxflow()
graph.get_grid_segments(nodes)  # True where the edge to the source is cut.
```

If PyMaxflow cannot be installed, `scipy.sparse.csgraph.maximum_flow` does the same with whole
numbers.""",
}
INTRODUCTION = """\
# Segmentation homework

You write ten functions. At the end, they segment a photograph.

Replace each `raise NotImplementedError` with your code, and run the cell. Its last line checks your
function on a few small inputs, and explains what is wrong. Each function is checked alone, so you
can do them in any order. The chapters of Segmentation Lab explain the ideas behind them."""
IMPORTS = """\
import matplotlib.pyplot as plt
import numpy as np
import scipy.linalg
from sklearn.cluster import KMeans

from segmentation.homework import check, save_answers
from segmentation.workflows.samples import load_photograph"""
HANDING_IN = """\
## Your answers

This cell writes `answers.npz` beside the notebook. Run it again after every change, and hand that
file in. It holds what your functions return, and none of your code."""
SAVING = """\
save_answers(globals(), "answers.npz")
report = check(globals())
report"""
PHOTOGRAPH = """\
## Your code on a photograph

Apart from k-means, every step here is one of your functions. Try other values of K, λ₁ and λ₂."""
SEGMENTING = """\
pixels, strokes, _ = load_photograph("coffee")
image, scribbles = pixels / 255, strokes.ravel()
height, width, _ = image.shape
colours = image.reshape(-1, 3)


def by_histograms(bins=64, sigma=2):
    grey = colours @ [0.2989, 0.5870, 0.1140]
    pdf1, pdf2 = (histogram_pdf(grey[scribbles == label], bins, sigma) for label in (1, 2))
    return np.greater(histogram_probability(grey, pdf1), histogram_probability(grey, pdf2))


def density(label, k=5):
    sample = colours[scribbles == label]
    clusters = KMeans(k, random_state=0).fit_predict(sample)
    phi, mu, sigma = map(np.asarray, estimate_mixture(sample, clusters))
    if sigma.shape != (k, 3, 3):  # Stacked as in MATLAB.
        sigma = np.moveaxis(sigma, 2, 0)
    p = mixture_density(colours, phi, mu, sigma + 1e-6 * np.eye(3))
    return np.maximum(np.ravel(p).astype(float), 1e-300)  # Only a scribble may cost ∞.


def by_mixtures():
    return density(1) > density(2)


def by_graph_cut(lambda1=5, lambda2=45):
    q1, q2 = map(np.ravel, unary_costs(density(1), density(2), scribbles))
    pairs = np.array(list(neighbour_pairs(height, width, 8)), int)
    r = np.ravel(pair_costs(image, pairs, lambda1, lambda2))
    return np.equal(cut(q1, q2, pairs, r), 1)


def by_normalized_cut(step=12):
    grey = image[::step, ::step].mean(axis=2)  # W has n² entries, so the picture must be tiny.
    y = np.asarray(normalized_eigenvectors(np.asarray(affinity_matrix(grey, 4, 0.1)), 2))[:, 1]
    return (y > 0).reshape(grey.shape).repeat(step, 0).repeat(step, 1)[:height, :width]


names = list(report)
methods = {
    "Histograms": (by_histograms, names[0:2]),
    "Colour mixtures": (by_mixtures, names[2:4]),
    "Graph cut": (by_graph_cut, names[2:8]),
    "Normalized cut, without scribbles": (by_normalized_cut, names[8:10]),
}
masks = {}
figure, panels = plt.subplots(2, 2, figsize=(10, 7), layout="constrained")
for panel, (title, (method, needed)) in zip(panels.flat, methods.items()):
    panel.set_title(title)
    panel.set_axis_off()
    if waiting := [name for name in needed if not report[name].passed]:
        print(f"{title}: first finish {', '.join(waiting)}.")
        panel.imshow(image, alpha=0.2)
    else:
        masks[title] = method().reshape(height, width)
        panel.imshow(np.where(masks[title][..., None], image, 0.8 + 0.2 * image))"""


def notebook(tasks: dict[str, dict[str, str]]) -> str:
    cells = [new_markdown_cell(INTRODUCTION), new_code_cell(IMPORTS)]
    for number, (name, exercise) in enumerate(EXERCISES.items(), 1):
        task = Template(tasks[name]["task"]).substitute(WORDS)
        cells += [
            new_markdown_cell(f"## {number}. {tasks[name]['title']}\n\n{task}"),
            new_code_cell(
                f"def {name}({', '.join(exercise.arguments)}):\n"
                f"    raise NotImplementedError  # Return {', '.join(exercise.outputs)}.\n\n\n"
                f'check({{"{name}": {name}}})["{name}"]'
            ),
        ]
    cells += [new_markdown_cell(HANDING_IN), new_code_cell(SAVING)]
    cells += [new_markdown_cell(PHOTOGRAPH), new_code_cell(SEGMENTING)]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # In place of a random one, so that every copy is the same.
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": kernel}))
