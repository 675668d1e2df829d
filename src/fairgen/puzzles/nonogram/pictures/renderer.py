"""A script that draws an SVG in a process of its own, since a few bytes of one can ask for any memory.

It takes the renderer's options as JSON, and gives the PNG on stdout and the renderer's log on stderr.
"""

import json
import os
import sys

from resvg_py import svg_to_bytes


def main() -> None:
    options, most_bytes = json.load(sys.stdin.buffer), int(sys.argv[1])
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if not 0 <= resource.getrlimit(resource.RLIMIT_DATA)[0] <= most_bytes:
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
    with os.fdopen(os.dup(1), "wb") as out:
        os.dup2(2, 1)  # the renderer logs to stdout
        try:
            out.write(bytes(svg_to_bytes(**options, log_information=True)))
        except ValueError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
