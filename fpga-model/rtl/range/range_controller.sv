// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Keeps a core's cache operations on ranges of lines in a queue, offers the
// caches one line after another, and holds back an access to a line that is
// still to come. Tiles/RangeController.h is the same in C++.

module range_controller #(
    parameter int BUFFERS = 4,
    parameter int LINE_BITS = 27,  // an address without its offset in the line
    parameter int OP_BITS = 3
) (
    input  logic                         clk,
    input  logic                         rst,
    // From the core. A range is taken in a cycle with submit and ready.
    input  logic                         submit,
    input  logic [        LINE_BITS-1:0] first,
    input  logic [        LINE_BITS-1:0] last,         // not below first
    input  logic [          OP_BITS-1:0] op,
    output logic                         ready,
    input  logic [        LINE_BITS-1:0] access_line,
    output logic                         hold,
`ifdef FORMAL
    output logic [          BUFFERS-1:0] seen_valid,
    output logic [BUFFERS*LINE_BITS-1:0] seen_nexts,
    output logic [BUFFERS*LINE_BITS-1:0] seen_lasts,
`endif
    // To the caches, which raise line_done in the last cycle of a line.
    output logic                         busy,
    output logic [        LINE_BITS-1:0] line,
    output logic [          OP_BITS-1:0] line_op,
    output logic                         line_is_first,
    input  logic                         line_done
);
  // Buffer 0 has the oldest range, and the valid ones come first.
  logic [BUFFERS-1:0] valid, kept, is_inside, is_next_free;
  logic [BUFFERS*LINE_BITS-1:0] nexts, lasts, moved_nexts, moved_lasts;
  logic [BUFFERS*OP_BITS-1:0] ops, moved_ops;
  logic steps, ends;

  assign ready = !valid[BUFFERS-1];
  assign busy = valid[0];
  assign line = nexts[0+:LINE_BITS];
  assign line_op = ops[0+:OP_BITS];
  assign hold = (valid & is_inside) != 0;

  assign steps = busy && line_done;
  assign ends = steps && line == lasts[0+:LINE_BITS];
  assign kept = ends ? valid >> 1 : valid;
  assign is_next_free = ~kept & ~(~kept << 1);
  assign moved_nexts = nexts >> LINE_BITS;
  assign moved_lasts = lasts >> LINE_BITS;
  assign moved_ops = ops >> OP_BITS;

  for (genvar i = 0; i < BUFFERS; i++) begin : buffer
    localparam int At = i * LINE_BITS;
    assign is_inside[i] = nexts[At+:LINE_BITS] <= access_line && access_line <= lasts[At+:LINE_BITS];

    // A free buffer follows the inputs, and so has them when it becomes valid.
    always_ff @(posedge clk) begin
      if (!kept[i]) begin
        nexts[At+:LINE_BITS] <= first;
        lasts[At+:LINE_BITS] <= last;
        ops[i*OP_BITS+:OP_BITS] <= op;
      end else if (ends) begin
        nexts[At+:LINE_BITS] <= moved_nexts[At+:LINE_BITS];
        lasts[At+:LINE_BITS] <= moved_lasts[At+:LINE_BITS];
        ops[i*OP_BITS+:OP_BITS] <= moved_ops[i*OP_BITS+:OP_BITS];
      end else if (i == 0 && steps) begin
        nexts[At+:LINE_BITS] <= line + 1'b1;
      end
    end
  end

  always_ff @(posedge clk) begin
    if (rst) valid <= 0;
    else valid <= submit && ready ? kept | is_next_free : kept;

    if (!busy || steps) line_is_first <= !busy || ends;
  end

`ifdef FORMAL
  assign seen_valid = valid;
  assign seen_nexts = nexts;
  assign seen_lasts = lasts;
`endif
endmodule
