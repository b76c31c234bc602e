"""Record what GraKeL and strkernels answer in the tiny Gram benchmark (needs the `bench` extra).

    python tests/benchmarks/record_peers.py

They have no wheels for some of the Pythons that we support, so the tests replay their answers.
"""

import json
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks import gram

FILE = Path(__file__).with_name("peer_answers.json")
PEERS = ("grakel_gram", "strkernels_gram")


def question(name, samples, **options):
    """Name a call of a peer, with enough of its samples to tell it from the others."""
    return f"{name} {options} on {[str(sample)[:32] for sample in samples]}"


def main():
    answers = {}

    def record(peer, *arguments, **options):
        job = peer(*arguments, **options)
        answers[question(*arguments, **options)] = job().tolist()
        return job

    with patch.multiple(gram, **{name: partial(record, getattr(gram, name)) for name in PEERS}):
        gram.main(tiny=True)
    lines = (f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in answers.items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
