# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Every measured figure outside the evaluation: see docs/measurements.md.

Each module is a section of that page. Its measure() returns figures as JSON,
and its describe() turns those alone into text.
"""
