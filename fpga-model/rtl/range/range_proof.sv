// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the range controller promises, for any one line. From the ports alone,
// `owed` counts the ranges with that line that were taken, less the times that
// the caches have done it. All inputs are free.

module range_proof #(
    parameter int BUFFERS = 4,
    parameter int LINE_BITS = 27
) (
    input  logic                 clk,
    input  logic                 rst,
    input  logic [LINE_BITS-1:0] chosen,       // at a reset, becomes the line
    input  logic                 submit,
    input  logic [LINE_BITS-1:0] first,
    input  logic [LINE_BITS-1:0] last,
    input  logic [          2:0] op,
    input  logic [LINE_BITS-1:0] access_line,
    input  logic                 line_done,
    output logic                 claims,
    output logic [2*BUFFERS+1:0] invariant     // implies the claims
);
  logic ready, hold, busy, line_is_first, offered;
  logic [2:0] line_op;
  logic [LINE_BITS-1:0] line, watched;
  logic [BUFFERS-1:0] valid, has, has_kept, kept;
  logic [BUFFERS*LINE_BITS-1:0] nexts, lasts;
  logic [4:0] owed, pending;
  logic no_overtaking, no_needless_hold, no_stray_line, none_forgotten, takes, does, ends;

  assign offered = submit && first <= last;
  range_controller #(
      .BUFFERS  (BUFFERS),
      .LINE_BITS(LINE_BITS)
  ) controller (
      .submit(offered),
      .seen_valid(valid),
      .seen_nexts(nexts),
      .seen_lasts(lasts),
      .*
  );

  assign takes = offered && ready && first <= watched && watched <= last;
  assign does = busy && line_done && line == watched;

  always_ff @(posedge clk) begin
    if (rst) begin
      watched <= chosen;
      owed <= 0;
    end else begin
      owed <= owed + {4'b0, takes} - {4'b0, does};
    end
  end

  assign no_overtaking = !(access_line == watched && owed != 0 && !hold);
  assign no_needless_hold = !(access_line == watched && owed == 0 && hold);
  assign no_stray_line = !(busy && line == watched && owed == 0);
  assign none_forgotten = busy || owed == 0;
  assign claims = no_overtaking && no_needless_hold && no_stray_line && none_forgotten;

  // The invariant. `has` marks the buffers that have the line, which keeps the
  // comparisons and the counting in separate statements.
  assign ends = busy && line_done && line == lasts[0+:LINE_BITS];
  assign kept = ends ? valid >> 1 : valid;
  assign has_kept = ends ? has >> 1 : does ? has >> 1 << 1 : has;
  always_ff @(posedge clk) has <= rst ? 0 : has_kept | (takes ? ~kept & ~(~kept << 1) : 0);

  always_comb begin
    pending = 0;
    for (int i = 0; i < BUFFERS; i++) pending = pending + {4'b0, has[i]};
  end
  assign invariant[0] = (valid >> 1 & ~valid) == 0;
  assign invariant[1] = owed == pending;
  for (genvar i = 0; i < BUFFERS; i++) begin : buffer
    logic [LINE_BITS-1:0] from, to;
    assign from = nexts[i*LINE_BITS+:LINE_BITS];
    assign to = lasts[i*LINE_BITS+:LINE_BITS];
    assign invariant[2+2*i] = !valid[i] || from <= to;
    assign invariant[3+2*i] = has[i] == (valid[i] && from <= watched && watched <= to);
  end
endmodule
