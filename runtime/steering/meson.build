runtime_sources += files(
  'attach.c',
  'behave.c',
  'collide.c',
  'explain.c',
  'flocks.c',
  'kernel_choice.c',
  'move.c',
  'neighbours.c',
  'steer.c',
)

# kernel.c is compiled once for each vector width.
kernel_widths = {'scalar': ['-DLANES=1', '-fno-tree-vectorize', '-fno-tree-slp-vectorize']}
if host_machine.cpu_family() == 'x86_64'
  kernel_widths += {
    'sse2': ['-DLANES=4'],
    'avx2': ['-DLANES=8', '-mavx2'],
    'avx512': ['-DLANES=16', '-mavx512f'],
  }
endif

steering_kernels = []
foreach name, arguments : kernel_widths
  steering_kernels += static_library('kernel-' + name, 'kernel.c',
    c_args: ['-DKERNEL=kernel_' + name, '-DKERNEL_NAME="@0@"'.format(name), arguments],
    include_directories: [public_include, runtime_include],
    dependencies: runtime_deps,
    pic: true,
  )
endforeach
