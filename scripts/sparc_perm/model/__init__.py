# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The long runs behind docs/model.md, on the evaluation's programs."""
