"""GrabCut: colour mixtures and the cut improve each other in turns."""
