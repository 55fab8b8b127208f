# What a program needs for several cores and tiles.

configure_file(../../fpga-model/Tiles/Registers.h
               "${sysroot}/include/sys/_tile_registers.h" COPYONLY)
configure_file(tiles/include/tile_machine.h
               "${sysroot}/include/tile_machine.h" COPYONLY)
