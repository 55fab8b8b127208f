//===- main.c - Deflates standard input, and inflates the result ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This stands in for gzip's command line and its handling of files, which need
// an operating system. It prints the deflated data if the round trip is right.
//
//===----------------------------------------------------------------------===//

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

enum { WindowSize = 1 << 15, BufferSize = 1 << 18, Level = 6, Deflated = 8 };

// NOLINTBEGIN(readability-identifier-naming): gzip's sources use these names.
unsigned char inbuf[BufferSize + 64], outbuf[BufferSize + 2048];
unsigned char window[2 * WindowSize];
unsigned short d_buf[WindowSize], prev[2 * WindowSize];
unsigned insize, inptr, outcnt;
int level = Level, rsync;

extern int (*read_buf)(char *, unsigned);
void bi_init(int);
void ct_init(unsigned short *, int *);
off_t deflate(int);
int inflate(void);

static unsigned char Text[BufferSize];
static size_t Size, Position;

void gzip_error(const char *Message) {
  fprintf(stderr, "%s\n", Message);
  exit(1);
}

void warning(const char *Message) { gzip_error(Message); }

int file_read(char *Buffer, unsigned Most) {
  size_t Count = Size - Position < Most ? Size - Position : Most;
  memcpy(Buffer, Text + Position, Count);
  Position += Count;
  return (int)Count;
}

void flush_outbuf(void) { gzip_error("the deflated data is too long"); }

int fill_inbuf(int MayEnd) {
  gzip_error("the deflated data ends early");
  return EOF;
}

void flush_window(void) {
  if (outcnt > Size - Position || memcmp(window, Text + Position, outcnt) != 0)
    gzip_error("the inflated text differs");
  Position += outcnt;
  outcnt = 0;
}
// NOLINTEND(readability-identifier-naming)

int main(void) {
  Size = fread(Text, 1, sizeof(Text), stdin);
  if (!feof(stdin))
    gzip_error("the text is longer than 256 KiB");

  unsigned short Attributes = 0;
  int Method = Deflated;
  bi_init(1);
  ct_init(&Attributes, &Method);
  deflate(Level);
  fwrite(outbuf, 1, outcnt, stdout);

  // inflate looks ahead, into what would be the file's trailer.
  memcpy(inbuf, outbuf, outcnt);
  insize = outcnt + 8;
  Position = outcnt = 0;
  if (inflate() != 0 || Position != Size)
    gzip_error("the round trip failed");
  return 0;
}
