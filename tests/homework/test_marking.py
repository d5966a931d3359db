import csv
import io
import pickle
import random
from pathlib import Path

import numpy as np
import pytest
from scipy.io import savemat

from segmentation import SegmentationError
from segmentation.cli import main
from segmentation.homework import check, check_file, save_answers
from segmentation.homework.answer_files import decode_answers, encode_answers
from segmentation.homework.answers import collect_answers
from segmentation.homework.diagnosis import diagnose
from segmentation.io.files import zip_files
from tests.homework.test_checking import RIGHT, edited

FIXTURES = Path(__file__).parents[1] / "fixtures"
SLIPPED = RIGHT | {"pair_costs": edited("pair_costs", "(2 * beta)", "beta")}
GOOD, FLAWED = (encode_answers(collect_answers(each)) for each in (RIGHT, SLIPPED))


def marked(folder, files):
    for name, content in files.items():
        (folder / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "class" / name).write_bytes(content)
    assert main(["mark", str(folder / "class"), "--csv", str(folder / "marks.csv")]) == 0
    with (folder / "marks.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def scores(rows):
    return [(row["student"], row["score"]) for row in rows]


def test_a_file_gives_the_same_report_as_the_code(tmp_path):
    solution = SLIPPED | {"cut": lambda: 0, "unary_costs": None}
    save_answers(solution, tmp_path / "answers.npz")
    assert str(check_file(tmp_path / "answers.npz")) == str(check(solution))


@pytest.mark.parametrize("suffix", ["npz", "mat"])
def test_answers_of_version_1_keep_their_marks(suffix):
    assert check_file(FIXTURES / f"answers-version-1.{suffix}").score == 10


def test_a_course_sites_export_gives_a_row_for_each_student(tmp_path, capsys):
    moodle = {
        "Ana Novák_11_assignsubmission_file_/answers.npz": GOOD,
        "Ana Novák_12_assignsubmission_file_/hw.zip": zip_files({"hw/answers.npz": FLAWED}),
        "Bo_13_assignsubmission_file/homework.ipynb": b"{}",
        "__MACOSX/Bo_13_assignsubmission_file/._answers.npz": b"junk",
    }
    rows = marked(
        tmp_path,
        {
            "moodle.zip": zip_files(moodle),
            "canvas/cleo_7_9_answers.npz": FLAWED,
            "canvas/dev_8_9_work.zip": zip_files({"answers.npz": GOOD, "notes/a.txt": b""}),
            "eli/answers.npz": FLAWED,
            "eli/answers (1).npz": GOOD,
            "eli/matlab/answers.mat": b"",
            "fay.npz": GOOD[:500],
            "gus.zip": b"PK broken",
            "hal/work/ANSWERS.NPZ": GOOD,
            "readme.txt": b"",
        },
    )
    assert scores(rows) == [
        *[("Ana Novák", "10"), ("Ana Novák", "9"), ("Bo", ""), ("cleo_7_9", "9")],
        *[("dev_8_9_work", "10"), ("eli", "10"), ("fay", ""), ("gus", ""), ("hal", "10")],
    ]
    assert (rows[1]["pair_costs"], rows[1]["slips"]) == ("0", "pair_costs: beta-without-2")
    assert "no answers file" in rows[2]["note"] and "eli/answers.npz, with 9" in rows[5]["note"]
    assert "damaged" in rows[6]["note"] and "damaged" in rows[7]["note"]
    assert "2  pair_costs: beta-without-2" in capsys.readouterr().out


def test_a_stray_answers_file_does_not_swallow_the_class(tmp_path):
    files = {f"all/{name}.npz": GOOD for name in ("answers", "ann", "ben")}
    assert [row["student"] for row in marked(tmp_path, files)] == ["all/answers", "ann", "ben"]


def test_names_stay_text(tmp_path, capsys):
    rows = marked(tmp_path, {"=1+1.npz": GOOD, '@a,"b.npz': GOOD, "x\x1b[2J.npz": GOOD})
    assert [row["student"] for row in rows] == ["'=1+1", "'@a,\"b", "x?[2J"]
    assert rows[0]["file"] == "'=1+1.npz" and "\x1b" not in capsys.readouterr().out


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def saved(save, *arguments, **arrays):
    save(file := io.BytesIO(), *arguments, **arrays)
    return file.getvalue()


def test_nothing_is_unpickled_or_unpacked_without_limit(tmp_path):
    trap = Trap(tmp_path / "sprung")
    nested = zip_files({"answers.npz": GOOD})
    for _ in range(3):
        nested = zip_files({"inner.zip": nested})
    files = {
        "a.npz": saved(np.savez, contents=np.array([trap]), numbers=[1.0]),
        "b.npz": pickle.dumps(trap),
        "c.npz": saved(np.savez_compressed, contents=["{}"], numbers=np.zeros(2**21)),
        "d.mat": saved(savemat, {"x": 1}),
        "e.zip": nested,
        "f.npz": GOOD,
    }
    rows = marked(tmp_path, files)
    assert not trap.path.exists()
    assert [row["score"] for row in rows] == [""] * 5 + ["10"]
    for row, cause in zip(
        rows, ["damaged", "not an answers", "8 MB", "not an answers", "3 deep"], strict=False
    ):
        assert cause in row["note"]


def test_an_altered_file_is_marked_or_refused():
    content, chance, outcomes = (
        (FIXTURES / "answers-version-1.mat").read_bytes(),
        random.Random(1),
        set(),
    )
    for _ in range(120):
        altered = bytearray(content)
        for _ in range(chance.choice([1, 30])):
            altered[chance.randrange(chance.choice([40, len(content)]))] = chance.randrange(256)
        try:
            str(diagnose(decode_answers(bytes(altered))))
            outcomes.add("marked")
        except SegmentationError:
            outcomes.add("refused")
    assert outcomes == {"marked", "refused"}


def test_one_file_gets_the_whole_report(tmp_path, capsys):
    (tmp_path / "answers.npz").write_bytes(FLAWED)
    assert main(["mark", str(tmp_path / "answers.npz")]) == 0
    assert "The formula has 2β." in capsys.readouterr().out


def test_a_folder_without_answers_is_an_error(tmp_path, capsys):
    assert main(["mark", str(tmp_path)]) == main(["mark", str(tmp_path / "absent")]) == 1
    assert "no answers file" in capsys.readouterr().err
