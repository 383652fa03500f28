"""All that the site fetches: names, versions, and the SHA-256 of each package's file.

Pyodide's version fixes `PYTHON` and `PLATFORM`, and so the compiled wheels. Change them together.
"""

from typing import NamedTuple


class Pin(NamedTuple):
    """One package from npm, or one wheel."""

    name: str
    version: str
    sha256: str
    module: str = "dist/index.js"
    """For a JavaScript library, the file that the page imports."""


PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
LINUX = "manylinux_2_28_x86_64"

PYODIDE = Pin(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
WS = Pin("ws", "8.18.3", "424be604c8e7926fc29a1f067bf2dac256af3bcea62fe30395018bbaf8a9be2a")
"""Pyodide imports it when it runs in Node. It is no part of the site."""

SCRIPTS = (
    Pin(
        "@codemirror/autocomplete",
        "6.20.4",
        "40b9657b137284426bcd829cdee7dc78a748337de997a12b10b5c725f67aa0d0",
    ),
    Pin(
        "@codemirror/commands",
        "6.11.2",
        "0855ce82cd6ee087588705c11bded0d63ee205d23c9cd85167d4c3d1c953cc49",
    ),
    Pin(
        "@codemirror/lang-python",
        "6.2.1",
        "022a075ece066c3015dce4fbddd4d8b6f597679e756d50e697ec16cd3e5b59ca",
    ),
    Pin(
        "@codemirror/language",
        "6.13.1",
        "e711ec28da046f6c163e777c5466d8ac805ee9ef5f51c511e8729c6789be7f83",
    ),
    Pin(
        "@codemirror/search",
        "6.7.3",
        "c11a2d5b9005e33f018db946bfe16d54c829ae08d1547d7af831e8990c7c55da",
    ),
    Pin(
        "@codemirror/state",
        "6.7.6",
        "91d75acc955ceeaf86af9396c11cda7694fe6222aac8427fa033d89eff5ac839",
    ),
    Pin(
        "@codemirror/streamparser",
        "6.0.0",
        "b4888c5ab40350e7a1747d765948a8fa45cfd127c479dd4cdef8097046efe14a",
    ),
    Pin(
        "@codemirror/view",
        "6.44.5",
        "7f7a4005433cc295d22912775b0b39004d2f09e808f3434710735be7cf57c4e0",
    ),
    Pin(
        "@lezer/common", "1.5.7", "86538f2eddc95599553ee04b6d61eb757a144d35f97a981c945e71ba02befe2f"
    ),
    Pin(
        "@lezer/highlight",
        "1.2.5",
        "e349eec1ff4382439c1e6286ae937e0203a8349c5192e2e133863391775ac7ff",
    ),
    Pin("@lezer/lr", "1.4.14", "9be3b175622c32d1c253317cfd37eface2e3d4e8f221e93b9c2d01a7c9fcd8cd"),
    Pin(
        "@lezer/python",
        "1.1.21",
        "dc77e3ac1c0d068f79b04be1290ae7650e74e99db4bf8affd707e9ca2d999df4",
    ),
    Pin(
        "@marijn/find-cluster-break",
        "1.0.4",
        "5d12b770b64d46632c84fcd18e1d4c09f195ed0f5dbc71f94a41f0af333eaeae",
        "src/index.js",
    ),
    Pin(
        "crelt",
        "1.0.7",
        "3542299c0278fdc26aceb2b13d31bffbcb89d7367706bbc457130e3fd103c03e",
        "index.js",
    ),
    Pin(
        "fflate",
        "0.8.2",
        "61fd5061e2fc8e5e3e3129f7f2fec7bd78a313e1bf4becbf1cc1cc9998d141dc",
        "esm/browser.js",
    ),
    Pin(
        "style-mod",
        "4.1.5",
        "c4a44844213a141da55c51a2f81d701acdb9944465328b4a2a6b9626c6d9fc39",
        "src/style-mod.js",
    ),
    Pin(
        "w3c-keyname",
        "2.2.8",
        "05d21484026d1f2dd842c843181e391e66d60f1d5dff292d562c3f40302dab36",
        "index.js",
    ),
)
"""CodeMirror with all that it imports, and fflate, which reads and writes zips."""

WHEELS = (
    Pin(
        "charset-normalizer",
        "3.5.3",
        "2e7fbd98443f28a5ed8004f0b058edcc4720a3d344adf007c0b7f1adbff2f59f",
    ),
    Pin("click", "8.5.1", "8bb5376d2006950386f8c6427613334a2acadc5f559cb80e638d00b4df957e37"),
    Pin("jinja2", "3.1.6", "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67"),
    Pin("msgspec", "0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    Pin("packaging", "26.4", "81383611a09c1bc0b08b76e0fd5829d7c6824c65b27a6aee339da133f4233ea2"),
    Pin("rich", "15.0.0", "33bd4ef74232fb73fe9279a257718407f169c09b78a87ad3d296f548e27de0bb"),
)
"""The grader's libraries that have a wheel for the browser."""

LINUX_WHEELS = (
    Pin("markupsafe", "3.0.4", "a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300"),
    Pin("pyyaml", "6.0.5", "33a42822785818bfb7622680a044ac602ff6552c4fd42b126d6ffeee0829e041"),
)
"""These have none, but they work without their compiled parts."""
