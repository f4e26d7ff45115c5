"""`agreeviz evaluate` on about 98 MB of Hindi, against a tenth of that and against `conllu` only parsing it."""

import gzip
import tempfile
from pathlib import Path

from benchmarks.machine import TREEBANKS
from benchmarks.timing import cost

_MEGABYTES = 98
_PARSING = "import conllu, sys; sum(1 for _ in conllu.parse_incr(open(sys.argv[1], encoding='utf-8')))"


def main() -> None:
    text = gzip.decompress((TREEBANKS / "hi_hdtb_small-test.conllu.gz").read_bytes())
    copies = round(_MEGABYTES * 1e6 / len(text))
    with tempfile.TemporaryDirectory() as folder:
        path, peaks = Path(folder, "hindi.conllu"), []
        for times in (copies // 10, copies):
            with path.open("wb") as file:
                file.writelines([text] * times)
            seconds, megabytes = cost("-m", "agreeviz", "evaluate", str(path), "--model", "hindi-hdtb")
            peaks.append(megabytes)
            print(
                f"{len(text) * times / 1e6:.0f} MB: {seconds:.1f} s of CPU, {megabytes:,.0f} MB at the peak"
            )
        parsing, _ = cost("-c", _PARSING, str(path))
    print(
        f"{peaks[1] / peaks[0]:.2f}× the memory of the small file, and {seconds / parsing:.2f}× the time of conllu"
    )


if __name__ == "__main__":
    main()
