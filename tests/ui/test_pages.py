"""Every page, rendered without a browser."""

import pytest
from streamlit.testing.v1 import AppTest

from segmentation.figures import style
from segmentation.ui.navigation import TITLES
from segmentation.ui.widgets import display


def run_page(name):
    from unittest import mock

    from segmentation.ui import navigation, shell

    def choose(*_, **__):
        chosen = navigation.page(name)
        chosen._can_be_called = True
        return chosen

    with mock.patch("streamlit.navigation", choose):
        shell.shell()


@pytest.mark.parametrize("sample", ["coffee", "cell"])
@pytest.mark.parametrize("name", TITLES)
def test_a_page_renders_and_a_second_visitor_needs_no_chart_drawn(name, sample, monkeypatch):
    for visitor in "first", "second":
        app = AppTest.from_function(run_page, args=(name,), default_timeout=120)
        app.query_params.update(sample=sample, picked="0.4,0.4")
        app.run()
        assert not app.exception and not app.error, visitor
        assert app.title and len(app.markdown) > 0
        monkeypatch.setattr(display, style.render_for_page.__name__, None)
