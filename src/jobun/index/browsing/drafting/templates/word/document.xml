<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{# Lengths are in twentieths of a point. A column is half of A4 across, less the margins. #}
{% set character, column, inner = 210, 7285, 7060 %}
{% macro words(pieces) %}
  {% for piece in pieces %}
  <w:r>
    {% if piece.is_changed %}<w:rPr><w:u w:val="single"/></w:rPr>{% endif %}
    {% for line in piece.text.split("\n") %}{% if not loop.first %}<w:br/>{% endif %}<w:t xml:space="preserve">{{ line }}</w:t>{% endfor %}
  </w:r>
  {% endfor %}
{% endmacro %}
{% macro borders(sides) %}
  {% for side in sides.split() %}<w:{{ side }} w:val="single" w:sz="4" w:space="0" w:color="000000"/>{% endfor %}
{% endmacro %}
{% macro start(columns, width, sides) %}
  <w:tblPr>
    <w:tblW w:w="{{ columns * width }}" w:type="dxa"/>
    <w:tblBorders>{{ borders(sides) }}</w:tblBorders>
    <w:tblLayout w:type="fixed"/>
    <w:tblCellMar><w:left w:w="105" w:type="dxa"/><w:right w:w="105" w:type="dxa"/></w:tblCellMar>
  </w:tblPr>
  <w:tblGrid>{% for _ in range(columns) %}<w:gridCol w:w="{{ width }}"/>{% endfor %}</w:tblGrid>
{% endmacro %}
{% macro grid(block) %}
  <w:tbl>
    {{ start(block.columns, inner // block.columns, "top left bottom right insideH insideV") }}
    {% for cells in block.rows %}
    <w:tr>
      {% for cell in cells %}
      <w:tc>
        <w:tcPr>
          <w:tcW w:w="{{ inner // block.columns * cell.columns }}" w:type="dxa"/>
          {% if cell.columns > 1 %}<w:gridSpan w:val="{{ cell.columns }}"/>{% endif %}
          {% if cell.rows != 1 %}<w:vMerge w:val="{{ 'restart' if cell.rows else 'continue' }}"/>{% endif %}
        </w:tcPr>
        <w:p>{{ words(cell.pieces) }}</w:p>
      </w:tc>
      {% endfor %}
    </w:tr>
    {% endfor %}
  </w:tbl>
  {# A cell must end in a paragraph. This one takes next to no room. #}
  <w:p><w:pPr><w:spacing w:line="20" w:lineRule="exact"/></w:pPr></w:p>
{% endmacro %}
{% macro side(blocks, is_heading) %}
  <w:tc>
    <w:tcPr><w:tcW w:w="{{ column }}" w:type="dxa"/></w:tcPr>
    {% for block in blocks %}
    {% if block.rows is defined %}
    {{ grid(block) }}
    {% else %}
    <w:p>
      <w:pPr>
        {% if is_heading %}<w:keepNext/>{% endif %}
        <w:ind w:left="{{ character * (block.indent + block.hangs) }}" w:hanging="{{ character * block.hangs }}"/>
      </w:pPr>
      {{ words(block.pieces) }}
    </w:p>
    {% endif %}
    {% else %}
    <w:p/>
    {% endfor %}
  </w:tc>
{% endmacro %}
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
  <w:body>
    <w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr><w:r><w:t>{{ table.title }}</w:t></w:r></w:p>
    <w:p><w:r><w:t>{{ table.law }}</w:t></w:r></w:p>
    <w:p><w:pPr><w:jc w:val="right"/></w:pPr><w:r><w:t>（傍線部分は改正部分）</w:t></w:r></w:p>
    <w:tbl>
      {{ start(2, column, "top left bottom right insideV") }}
      <w:tr>
        <w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>
        {% for name in ("改正後", "改正前") %}
        <w:tc>
          <w:tcPr><w:tcW w:w="{{ column }}" w:type="dxa"/><w:tcBorders>{{ borders("bottom") }}</w:tcBorders></w:tcPr>
          <w:p>
            <w:pPr><w:spacing w:before="40" w:after="40"/><w:jc w:val="center"/></w:pPr>
            <w:r><w:rPr><w:spacing w:val="{{ character }}"/></w:rPr><w:t>{{ name }}</w:t></w:r>
          </w:p>
        </w:tc>
        {% endfor %}
      </w:tr>
      {% for row in table.rows %}
      <w:tr>{{ side(row.after, row.is_heading) }}{{ side(row.before, row.is_heading) }}</w:tr>
      {% else %}
      <w:tr><w:tc><w:p><w:r><w:t>（改正なし）</w:t></w:r></w:p></w:tc><w:tc><w:p/></w:tc></w:tr>
      {% endfor %}
    </w:tbl>
    <w:p/>
    <w:sectPr>
      <w:footerReference w:type="default" r:id="rId3"/>
      <w:pgSz w:w="16838" w:h="11906" w:orient="landscape"/>
      <w:pgMar w:top="1134" w:right="1134" w:bottom="1134" w:left="1134" w:header="567" w:footer="567" w:gutter="0"/>
    </w:sectPr>
  </w:body>
</w:document>
