"""Another name for scripts/compare-mir."""
import sys

from sparc_perm.mir.twins import main

sys.exit(main())
