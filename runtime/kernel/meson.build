runtime_sources += files('kernel.c')

# The loops are compiled once for each vector width.
kernel_loops = files('field_loops.c', 'motion_loops.c', 'neighbour_loops.c', 'point_loops.c')
kernel_widths = {'scalar': ['-DLANES=1', '-fno-tree-vectorize', '-fno-tree-slp-vectorize']}
if host_machine.cpu_family() == 'x86_64'
  kernel_widths += {
    'sse2': ['-DLANES=4'],
    'avx2': ['-DLANES=8', '-mavx2'],
    'avx512': ['-DLANES=16', '-mavx512f'],
  }
endif

kernels = []
foreach name, arguments : kernel_widths
  kernels += static_library('kernel-' + name, kernel_loops,
    c_args: ['-DWIDTH_SUFFIX=_' + name, arguments],
    include_directories: [public_include, runtime_include],
    dependencies: runtime_deps,
    pic: true,
  )
endforeach
