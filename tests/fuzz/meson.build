# Always compiled, so that they are linted and cannot fall behind the engine.
foreach name : ['table', 'outputs', 'project']
  build_target('fuzz-' + name, 'fuzz-@0@.c'.format(name),
    target_type: get_option('fuzz') ? 'executable' : 'static_library',
    dependencies: present_dep,
    link_args: '-fsanitize=fuzzer',
  )
endforeach
