<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:docDefaults>
    <w:rPrDefault><w:rPr>
      <w:rFonts w:ascii="ＭＳ 明朝" w:hAnsi="ＭＳ 明朝" w:eastAsia="ＭＳ 明朝" w:cs="ＭＳ 明朝"/>
      <w:sz w:val="21"/>
      <w:lang w:val="ja-JP" w:eastAsia="ja-JP"/>
    </w:rPr></w:rPrDefault>
    <w:pPrDefault><w:pPr>
      <w:autoSpaceDE w:val="0"/><w:autoSpaceDN w:val="0"/>
      <w:spacing w:after="0" w:line="320" w:lineRule="atLeast"/>
    </w:pPr></w:pPrDefault>
  </w:docDefaults>
  <w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>
  <w:style w:type="paragraph" w:styleId="Title">
    <w:name w:val="Title"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:spacing w:after="200"/><w:jc w:val="center"/></w:pPr>
    <w:rPr><w:sz w:val="28"/></w:rPr>
  </w:style>
</w:styles>
