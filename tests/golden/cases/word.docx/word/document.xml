<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>
  <w:p><w:pPr><w:pStyle w:val="T"/></w:pPr><w:r><w:t>The Ferry</w:t></w:r></w:p>
  <w:p><w:pPr><w:pStyle w:val="H"/></w:pPr><w:r><w:t>The Crossing</w:t></w:r></w:p>
  <w:p>
    <w:r><w:t xml:space="preserve">The ferry left at </w:t></w:r>
    <w:del><w:r><w:delText>noon</w:delText></w:r></w:del>
    <w:ins><w:r><w:rPr><w:i/></w:rPr><w:t>dawn</w:t></w:r></w:ins>
    <w:r><w:t>.</w:t><w:footnoteReference w:id="2"/></w:r>
  </w:p>
  <w:p><w:pPr><w:pStyle w:val="H"/></w:pPr><w:r><w:t>The Landing</w:t></w:r></w:p>
  <w:p><w:pPr><w:pStyle w:val="Q"/></w:pPr><w:r><w:t>The river keeps no accounts.</w:t></w:r></w:p>
  <w:p><w:r><w:t>Nobody paid.</w:t></w:r></w:p>
</w:body></w:document>
