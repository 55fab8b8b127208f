; In half, 2048 + 1 rounds to 2048 both times.
; RUN: %{levels} -Wno-override-module "%s"

@big = global half 0xH6800
@one = global half 0xH3C00

define i32 @main() {
  %a = load volatile half, ptr @big
  %b = load volatile half, ptr @one
  %once = fadd half %a, %b
  %twice = fadd half %once, %b
  %differs = fcmp une half %twice, %a
  %status = zext i1 %differs to i32
  ret i32 %status
}
