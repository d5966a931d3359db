"""How long `segmentation mark` takes for a class.

python -m benchmarks.marking [STUDENTS]

The submissions are generated. Each function has no slip, one, two, or four, which is the slowest
to diagnose because the search ends without a match.
Each answers file is in a zip inside the class's zip.
"""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from segmentation.homework.answer_files import encode_answers
from segmentation.homework.answers import collect_answers
from segmentation.homework.exercise import Exercise
from segmentation.homework.exercises import EXERCISES
from segmentation.io.files import zip_files


def attempt(exercise: Exercise, chance: random.Random) -> Callable:
    slips = chance.sample(exercise.slips, chance.choice([0, 1, 2, 4]))
    changes = {key: value for slip in slips for key, value in chance.choice(slip.forms).items()}
    return partial(exercise.imitate, **changes) if slips else exercise.solve


def main(students: int) -> None:
    chance, submissions = random.Random(0), {}
    for student in range(students):
        solution = {name: attempt(exercise, chance) for name, exercise in EXERCISES.items()}
        answers = encode_answers(collect_answers(solution))
        submissions[f"student-{student}.zip"] = zip_files({"answers.npz": answers})
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "class.zip").write_bytes(zip_files(submissions))
        command = [sys.executable, "-m", "segmentation", "mark", folder]
        start = time.perf_counter()
        subprocess.run([*command, "--csv", f"{folder}/marks.csv"], check=True, capture_output=True)
        print(f"{students} submissions: {time.perf_counter() - start:.1f} s, with start-up")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
