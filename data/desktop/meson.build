desktop_files = []

foreach name, how : {
  'org.muster.Editor.desktop': ['desktop', 'applications'],
  'org.muster.Player.desktop': ['desktop', 'applications'],
  'org.muster.Editor.metainfo.xml': ['xml', 'metainfo'],
  'org.muster.Editor.xml': ['xml', 'mime/packages'],
}
  desktop_files += i18n.merge_file(
    input: name + '.in',
    output: name,
    type: how[0],
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: get_option('datadir') / how[1],
  )
endforeach

install_data(meson.project_source_root() / 'app/editor/icons/org.muster.Editor.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps',
)

# Bash looks for a command's completion under the command's name.
completions_dir = get_option('datadir') / 'bash-completion/completions'
foreach program : ['muster', 'muster-editor', 'muster-player']
  install_data('completion.bash', rename: program, install_dir: completions_dir)
endforeach

gnome.post_install(update_desktop_database: true, update_mime_database: true)

# The man pages come from the programs' --help: in English, and in each language of po/LINGUAS.
languages = ['']
foreach line : import('fs').read(meson.project_source_root() / 'po/LINGUAS').split('\n')
  languages += line.startswith('#') ? [] : line.split()
endforeach

foreach language : meson.can_run_host_binaries() ? languages : []
  desktop_files += custom_target(
    input: language == '' ? [] : meson.project_source_root() / 'po' / language + '.po',
    output: language == '' ? 'man1' : language,
    command: [
      find_program('../../tools/write-man-pages.py'),
      '@OUTDIR@' / language / 'man1',
      meson.project_version(),
      language == '' ? '' : '@INPUT@',
      muster_cli,
      muster_editor,
      muster_player,
    ],
    install: true,
    install_dir: get_option('mandir'),
  )
endforeach
