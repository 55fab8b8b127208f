# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The evaluation: see docs/evaluation.md.

A manifest becomes binaries (build), binaries become counts (measure, shuffles,
timing), counts become a JSON file (experiment), and that file alone becomes a
document (report) in Markdown or HTML (document, plots).
"""
