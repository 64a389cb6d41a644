locale_python = find_program('python3')

foreach name : ['catalogue', 'notes']
  test(name, locale_python, args: files('test_@0@.py'.format(name)), suite: 'locale', env: test_env)
endforeach

foreach name : ['decimal_comma', 'korean']
  test(name, locale_python,
    args: ['-B', files('test_@0@.py'.format(name)), tutti_cli],
    depends: translations,
    suite: 'locale', env: test_env, timeout: 300,
  )
endforeach
