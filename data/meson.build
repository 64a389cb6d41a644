datadir = get_option('datadir')

example_resources = gnome.compile_resources('examples', 'examples/examples.gresource.xml',
  source_dir: 'examples',
  c_name: 'tutti_examples',
)

compiled_schemas = gnome.compile_schemas(build_by_default: true,
  depend_files: app_id + '.gschema.xml',
)
install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0' / 'schemas')

install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime/packages')
install_man('tutti.1', 'tutti-cli.1')

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)
metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

# Packages leave these caches to the system's triggers; meson skips them under DESTDIR.
gnome.post_install(glib_compile_schemas: true, update_mime_database: true)
