"""The affinity cut and the normalized cut, which need no scribbles."""
