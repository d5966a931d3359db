"""The button on Cut out that downloads a network."""

from unittest import mock

import pytest
from streamlit.testing.v1 import AppTest

from segmentation.methods.guided_cut.networks.files import FILES, NETWORKS
from tests.cutouts.test_networks import needs_extra
from tests.ui.test_pages import run_page

pytestmark = needs_extra


@pytest.mark.parametrize(("features", "cue"), [("dinov2", "Patch match"), ("sam2", "A (chosen)")])
def test_a_failed_download_is_explained_and_a_second_press_runs_the_network(features, cue):
    import huggingface_hub as hub

    network, look_up, fetch, fetched = (
        NETWORKS[features],
        hub.try_to_load_from_cache,
        hub.hf_hub_download,
        [],
    )

    def fetch_and_note(repository, name, **options):
        fetch(repository, name, **options)
        fetched.append(name)

    def press():
        (button,) = (
            each for each in app.button if each.label.startswith(f"Download {network.title}")
        )
        button.click().run()

    def text():
        figures = app.get("bidi_component")
        return " ".join(
            [*(each.value for each in app.markdown), *(each.proto.json for each in figures)]
        )

    app = AppTest.from_function(run_page, args=("cut_out",), default_timeout=300)
    app.query_params.update(sample="coffee", features=features)
    with (
        mock.patch(
            "huggingface_hub.try_to_load_from_cache",
            lambda r, name: name in fetched and look_up(r, name),
        ),
        mock.patch("huggingface_hub.hf_hub_download", side_effect=ConnectionError) as download,
    ):
        app.run()
        assert not download.called and network.description in text() and cue not in text()
        press()
        assert "Cannot download" in app.error[0].value and cue not in text()
        download.side_effect = fetch_and_note
        press()
    assert fetched == list(FILES) and not app.error and not app.exception and cue in text()
