import pytest

from segmentation.ui.state.uploads import add_picture
from segmentation.ui.state.visitors import new_secret, workspace_of
from tests.ui.actions import FILE


@pytest.fixture
def workspace():
    return workspace_of(new_secret())._replace(has_quota=False)


@pytest.fixture
def document(workspace):
    return add_picture(workspace, "disc.png", FILE)
