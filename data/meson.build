datadir = get_option('datadir')

example_resources = gnome.compile_resources('examples', 'examples/examples.gresource.xml',
  source_dir: 'examples',
  c_name: 'tutti_examples',
)

if import('fs').exists(app_id + '.gschema.xml')
  compiled_schemas = gnome.compile_schemas(build_by_default: true,
    depend_files: app_id + '.gschema.xml',
  )
  install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0' / 'schemas')
endif

install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
