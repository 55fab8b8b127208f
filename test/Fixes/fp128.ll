; fp128 values survive a call.
; RUN: %{levels} -Wno-override-module "%s"

define weak fp128 @second(fp128 %a, fp128 %b) noinline {
  ret fp128 %b
}

define i32 @main() {
  %two = call fp128 @second(fp128 0xL00000000000000003FFF000000000000,
                            fp128 0xL00000000000000004000000000000000)
  %bits = bitcast fp128 %two to i128
  %differs = icmp ne i128 %bits, u0x40000000000000000000000000000000
  %status = zext i1 %differs to i32
  ret i32 %status
}
