install_subdir('projects', install_dir: data_dir, exclude_directories: ['.muster'])
