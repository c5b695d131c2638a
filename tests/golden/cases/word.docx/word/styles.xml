<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:style w:type="paragraph" w:styleId="T"><w:name w:val="Title"/></w:style>
  <w:style w:type="paragraph" w:styleId="H"><w:name w:val="heading 1"/></w:style>
  <w:style w:type="paragraph" w:styleId="Q"><w:name w:val="Extract"/></w:style>
</w:styles>
