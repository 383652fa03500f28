#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image. Its own Python is left as it is.
set -euo pipefail
cd "$(dirname "$0")"
if [ -d source ]; then cd source; fi

if ! python3 -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv libseccomp2
fi
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
  echo "The grader needs Python 3.10 or later. Choose Ubuntu 22.04 or a later base image." >&2
  exit 1
fi

python3 -m venv .venv
.venv/bin/python -m pip install --no-cache-dir -r requirements.txt
.venv/bin/python -m compileall -q grader
# A fault should stop the build, and not the first student.
.venv/bin/python -c 'from grader.classroom.platforms import gradescope
gradescope.check_package()'
