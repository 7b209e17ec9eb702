install_subdir('projects', install_dir: data_dir, exclude_directories: ['.muster'])
install_subdir('scaffolds', install_dir: data_dir)

subdir('desktop')
