"""Work on disk: crashes, several servers, a failing disk, quotas, expiry and privacy."""

import errno
import gc
import os
import shutil
import stat
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from segmentation import GraphCut, SegmentationError, limits, load_project
from segmentation.projects.marks import Layer, Stroke
from segmentation.ui.state import journal, store
from segmentation.ui.state import workspace as workspace_module
from segmentation.ui.state.document import UNSAVED
from segmentation.ui.state.samples import SAMPLES
from segmentation.ui.state.uploads import add_picture
from segmentation.ui.state.visitors import new_secret, workspace_of
from segmentation.ui.state.workspace import Workspace
from tests.pictures import disc_scene, file_of
from tests.ui.actions import FILE, SCRIBBLES, act, from_disk

FIXTURES = Path(__file__).parents[1] / "fixtures"
SMALL_FILE = file_of(disc_scene()[0]).getvalue()


def failing_disk(number=errno.ENOSPC):
    def refuse(*_, **__):
        raise OSError(number, os.strerror(number))

    return mock.patch.object(journal, "_write", refuse)


def test_every_upload_and_edited_sample_is_kept(workspace):
    ids = []
    for number in range(7):
        act(upload := add_picture(workspace, f"{number}.png", SMALL_FILE), "foreground", (0.5, 0.5))
        ids.append(upload.id)
    for name in SAMPLES:
        act(workspace.on_sample(name), "eraser", (0, 0))
    assert sum(each.holds_work for each in workspace.summaries()) == 7 + len(SAMPLES)
    assert all(workspace.open(each).scene.scribbles.any() for each in ids)


def test_the_first_of_a_hundred_visitors_finds_their_picture_and_memory_holds_none():
    secrets = [new_secret() for _ in range(100)]
    for number, secret in enumerate(secrets):
        add_picture(workspace_of(secret), f"{number}.png", SMALL_FILE)
    assert not [path for path in workspace_module._open if store.store_folder() in path.parents]
    found = workspace_of(secrets[0]).find(lambda _: True)
    assert found.experiment.title == "0.png" and (found.pixels() == disc_scene()[0]).all()


def test_a_sample_is_as_it_was_left_and_a_new_picture_keeps_the_sliders(workspace):
    rocket = workspace.on_sample("rocket")
    rocket.edit({"lambda2": 10, "side": 5}, max_side=320)
    assert workspace.on_sample("noise").settings(GraphCut).lambda2 == 0
    cat = workspace.on_sample("cat")
    assert cat.settings(GraphCut) == GraphCut(lambda2=10) and cat.experiment.max_side == 640
    cat.edit({"lambda2": 80})
    assert workspace.on_sample("rocket").experiment == rocket.experiment


def test_servers_that_write_at_once_keep_all_strokes_and_agree_on_their_order(document):
    replicas = [from_disk(document) for _ in range(4)]

    def draw(number):
        for turn in range(50):
            replicas[number].edit(mark=Stroke(1 + number % 2, [(number / 4, turn / 50)], 0.01))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(draw, range(4)))
    for replica in replicas:
        replica.catch_up()
        assert replica.experiment == from_disk(document).experiment
    assert len(set(replicas[0].experiment.marks)) == 200


def test_a_crash_at_any_byte_loses_at_most_the_record_being_written(document):
    path = document.journal.path
    act(document, "foreground", (0.5, 0.5))
    before, size = document.experiment, path.stat().st_size
    act(document, "background", (0.1, 0.1))
    whole = path.read_bytes()
    for end in range(size, len(whole) - 1):
        path.write_bytes(whole[:end])
        restarted = from_disk(document)
        assert restarted.experiment == before
        restarted.edit({"k": 2})
        assert from_disk(document).experiment == before.changed({"k": 2})


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_work_goes_on_while_the_disk_fails_and_is_saved_afterwards(workspace, number):
    with failing_disk(number):
        upload = add_picture(workspace, "disc.png", FILE)
        upload.edit(mark=Layer.of(SCRIBBLES), max_side=320)
        act(upload, "foreground", (0.9, 0.9))
        assert upload.journal.problem == os.strerror(number)
        expected, upload_id = upload.experiment, upload.id
        del upload
        gc.collect()
        assert workspace.find(lambda _: True).scene.scribbles.shape == (224, 320)
    recovered = workspace.open(upload_id)
    assert recovered.journal.problem is None and recovered not in UNSAVED
    assert from_disk(recovered).experiment == expected and len(expected.marks) == 2
    assert from_disk(recovered).pixels().shape == (700, 1000, 3)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_the_user_can_read_the_store(workspace, document):
    document.edit(mark=Layer.of(SCRIBBLES))
    store.set_flag(workspace.folder, store.LASTING)
    paths = [store.store_folder(), *store.store_folder().rglob("*")]
    assert len(paths) == 7 and not any(stat.S_IMODE(path.stat().st_mode) & 0o77 for path in paths)


def test_no_id_leads_to_another_visitors_work(workspace, document):
    other = workspace_of(new_secret())
    other.on_sample("cat")
    for attempt in (
        document.id,
        f"../{workspace.folder.name}/{document.id}",
        str(document.journal.folder),
    ):
        assert other.open(attempt) is None


def test_a_full_quota_refuses_the_upload_and_deletes_nothing(workspace, document, monkeypatch):
    limited = workspace._replace(has_quota=True)
    for name, message in ("MAX_STORE_BYTES", "all visitors"), ("MAX_VISITOR_BYTES", "one visitor"):
        monkeypatch.setattr(workspace_module, name, 1.5 * len(FILE))
        with pytest.raises(SegmentationError, match=message):
            add_picture(limited, "more.png", FILE)
    assert [each.id for each in limited.summaries()] == [document.id]
    assert add_picture(workspace, "on my own machine.png", FILE)


def test_deleted_work_is_gone_and_a_late_stroke_does_not_revive_it(workspace, document):
    kept, replica = workspace.on_sample("cat"), from_disk(document)
    workspace.delete(document.id)
    replica.edit({"k": 2})
    assert workspace.open(document.id) is None and not document.journal.folder.exists()
    assert [each.id for each in workspace.summaries()] == [kept.id]
    workspace.forget_everything()
    assert not list(store.store_folder().iterdir())


def test_old_work_expires_unless_it_was_done_on_ones_own_machine():
    old, recent, owner = (workspace_of(new_secret()) for _ in range(3))
    store.set_flag(owner.folder, store.PERMANENT)
    for visitor, days in (old, 1), (recent, -1), (owner, 1):
        visitor.on_sample("cell")
        then = time.time() - (limits.KEPT_DAYS + days) * 24 * 3600
        for path in visitor.folder.rglob("*"):
            os.utime(path, (then, then))
    store.delete_expired()
    assert [each.folder.exists() for each in (old, recent, owner)] == [False, True, True]


def test_a_store_of_version_1_opens_whole(tmp_path):
    """This fixture is permanent: every release must open it."""
    shutil.copytree(FIXTURES / "store-1", tmp_path / "store-1")
    (visitor,) = map(Workspace, (tmp_path / "store-1").iterdir())
    upload = visitor.find(lambda summary: summary.title == "disc.png")
    assert (
        upload.settings(GraphCut) == GraphCut(k=2, lambda2=3) and upload.experiment.max_side == 40
    )
    assert (upload.experiment.box, upload.experiment.values["picked"]) == (
        (8, 6, 72, 54),
        (0.5, 0.25),
    )
    np.testing.assert_array_equal(upload.pixels(), disc_scene()[0])
    np.testing.assert_array_equal(upload.experiment.truth.unpack(), disc_scene()[2])
    assert upload.scene.scribbles[[15, 2, 27, 27], [20, 20, 4, 36]].tolist() == [1, 2, 2, 0]
    upload.redo()
    assert upload.scene.scribbles[27, 36] == 1
    linked = visitor.find(lambda summary: summary.is_from_link)
    assert (linked.experiment.sample, linked.experiment.values["bins"]) == ("cell", 16)
    project = visitor.find(lambda summary: summary.origin == "project.zip")
    np.testing.assert_array_equal(
        project.pixels(), load_project(FIXTURES / "project-version-1.zip").pixels
    )
