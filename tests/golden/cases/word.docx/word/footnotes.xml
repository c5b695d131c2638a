<w:footnotes xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:footnote w:id="2"><w:p><w:r><w:t>It was late.</w:t></w:r></w:p></w:footnote>
</w:footnotes>
