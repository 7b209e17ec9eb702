app_include = include_directories('.')
app_rpath = '$ORIGIN' / '..' / get_option('libdir')

subdir('project')
subdir('cli')
subdir('editor')
