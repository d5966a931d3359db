"""The minimum cut of a pixel grid, found from coarse to fine."""

from segmentation.arrays import Floats, Mask
from segmentation.fast.forests import grow_forests, plant_forests
from segmentation.fast.network import Network, build_network, empty_network, on_pixels
from segmentation.fast.pyramid import cancel_neighbours, contract, expand_flow
from segmentation.progress import report

MOST_HALVINGS = 4
SMALLEST_SIDE = 8
NODES_BETWEEN_REPORTS = 50_000


def cut_grid(preference: Floats, weights: Floats) -> Mask:
    halvings = halvings_for(preference.shape)
    network = build_network(preference, weights, largest_capacity(halvings))
    del preference  # Its memory is needed for the search.
    return saturate(network, halvings)


def halvings_for(shape: tuple[int, ...]) -> int:
    return min(MOST_HALVINGS, (min(shape) // SMALLEST_SIDE).bit_length())


def largest_capacity(halvings: int) -> int:
    # After h halvings a node's edges add up to under 12 · 2ʰ times the heaviest edge, and its
    # excess to under twice that: 24 · 2²⁶ fits in an int32.
    return 2 ** (26 - halvings)


def saturate(network: Network, halvings: int) -> Mask:
    """Push a maximum flow, and return the pixels that the source can still reach."""
    if halvings:
        _start_from_coarse_flow(network, halvings)
    cancel_neighbours(network)
    forests = plant_forests(network)
    while not grow_forests(network, forests, NODES_BETWEEN_REPORTS):
        report("Finding the minimum cut")
    return on_pixels(network, forests.level) > 0


def _start_from_coarse_flow(network: Network, halvings: int) -> None:
    coarse = empty_network((network.height + 1) // 2, (network.width + 1) // 2)
    contract(network, coarse)
    saturate(coarse, halvings - 1)
    expand_flow(coarse, network)
