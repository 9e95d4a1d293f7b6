/** Names that mean something to JavaScript, a file system, markup, a template or a terminal. */
export const AWKWARD_NAMES = [
  '__proto__',
  'constructor',
  '../x',
  '..\\..\\x',
  'CON',
  '<b>&amp;]]>',
  'a"b\'c\\',
  'dots..',
  'tab\tline\nend\r\u2028',
  'nul\0bell\x07\x1b[2J',
  '*/ ${a} `b` $& $t(app.save) {{name}}',
  '10',
  '긴 이름'.repeat(100),
]
