// The look of a PDF. `japanese` is the installed Japanese fonts; the others come with typst and matplotlib.

#set page(paper: "a4", margin: (x: 21mm, y: 20mm), numbering: "1")
#set text(font: ("New Computer Modern", ..japanese, "Libertinus Serif", "DejaVu Serif"), size: 10pt)
#set par(leading: 0.72em, spacing: 1em)
#set list(indent: 0.6em)
#set enum(indent: 0.6em)
#show math.equation: set text(font: ("New Computer Modern Math", "New Computer Modern", ..japanese), weight: 400)
#show heading: set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 1): set text(size: 12.5pt)
#show heading.where(level: 2): set text(size: 10.5pt)

#let part(title, lang, body) = {
  set text(lang: lang)
  block(below: 1.2em, text(size: 17pt, weight: "bold", title))
  body
}

// Arithmetic that needs no more than text. It stays on one line.
#let arithmetic(body) = body.replace(" ", "\u{a0}").replace("−", "−\u{2060}")

// A paragraph that leads into a formula or a table stays on its page.
#let leading(body) = block(sticky: true, spacing: 1em, par(body))

#let displayed(formula) = align(center, block(math.equation(block: true, [#formula])))

#let equations(cells) = align(center, block(breakable: cells.len() > 36, grid(
  columns: 3,
  align: (right + horizon, left + horizon, left + horizon),
  column-gutter: (0.28em, 2em),
  inset: (y: 0.42em),
  ..cells.map(cell => [#cell]),
)))

#let ruled(columns, sides, size, header, cells, room: 0.42em) = {
  set text(size: size)
  align(center, block(stroke: (y: 0.8pt), breakable: cells.len() > 8 * sides.len() or type(columns) == array, table(
    columns: columns,
    align: sides,
    stroke: none,
    inset: (x: 0.5em, y: room),
    ..if header != () { (table.header(..header, table.hline(stroke: 0.4pt)),) },
    ..cells,
  )))
}

#let form(columns, sides, size, header, cells) = {
  set text(size: size)
  set table.cell(breakable: false)
  table(columns: columns, align: sides, stroke: 0.4pt, inset: (x: 0.4em, y: 0.7em), table.header(..header), ..cells)
}

#let answer(lines) = layout(page => {
  let boxed = block.with(width: 100%, stroke: 1pt, inset: 0.9em, for line in lines { par(line) })
  boxed(breakable: measure(width: page.width, boxed()).height > 8cm)
})

#let illustration(picture, caption) = block(width: 100%, breakable: false, above: 1.4em, below: 1.4em, align(center, {
  picture
  block(above: 0.6em, text(size: 9pt, caption))
}))
