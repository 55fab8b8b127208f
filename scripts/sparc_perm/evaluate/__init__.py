# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The evaluation: see docs/evaluation.md.

A manifest becomes binaries (program, build, inputs), binaries become counts
(measure, shuffles, timing), and counts become a JSON file (experiment). That
file alone becomes the full report and the short summary, as a document in
Markdown or HTML, and the files for a paper (export). A user adds configurations
(config_file) and options to vary (sweep), which are tried first (probe).
"""
