<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Answer">
    <w:name w:val="Answer"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:keepLines/><w:pBdr>
      <w:top w:val="single" w:sz="8" w:space="6" w:color="000000"/>
      <w:left w:val="single" w:sz="8" w:space="6" w:color="000000"/>
      <w:bottom w:val="single" w:sz="8" w:space="6" w:color="000000"/>
      <w:right w:val="single" w:sz="8" w:space="6" w:color="000000"/>
    </w:pBdr><w:spacing w:before="60" w:after="60"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Cell">
    <w:name w:val="Cell"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:spacing w:before="20" w:after="20"/></w:pPr>
    <w:rPr><w:sz w:val="20"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="SmallCell">
    <w:name w:val="SmallCell"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:spacing w:before="20" w:after="20"/></w:pPr>
    <w:rPr><w:sz w:val="17"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="FormCell">
    <w:name w:val="FormCell"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:spacing w:before="100" w:after="100"/></w:pPr>
    <w:rPr><w:sz w:val="20"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Picture">
    <w:name w:val="Picture"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:keepNext/><w:spacing w:before="160" w:after="0"/><w:jc w:val="center"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="PictureCaption">
    <w:name w:val="PictureCaption"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:spacing w:before="40" w:after="160"/><w:jc w:val="center"/></w:pPr>
    <w:rPr><w:sz w:val="20"/></w:rPr>
  </w:style>
  <w:style w:type="table" w:customStyle="1" w:styleId="Ruled">
    <w:name w:val="Ruled"/><w:basedOn w:val="Table"/>
    <w:tblPr><w:jc w:val="center"/><w:tblBorders>
      <w:top w:val="single" w:sz="8" w:space="0" w:color="000000"/>
      <w:bottom w:val="single" w:sz="8" w:space="0" w:color="000000"/>
    </w:tblBorders></w:tblPr>
  </w:style>
  <w:style w:type="table" w:customStyle="1" w:styleId="Form">
    <w:name w:val="Form"/><w:basedOn w:val="Table"/>
    <w:tblPr><w:jc w:val="center"/><w:tblBorders>
      <w:top w:val="single" w:sz="4" w:space="0" w:color="000000"/>
      <w:left w:val="single" w:sz="4" w:space="0" w:color="000000"/>
      <w:bottom w:val="single" w:sz="4" w:space="0" w:color="000000"/>
      <w:right w:val="single" w:sz="4" w:space="0" w:color="000000"/>
      <w:insideH w:val="single" w:sz="4" w:space="0" w:color="000000"/>
      <w:insideV w:val="single" w:sz="4" w:space="0" w:color="000000"/>
    </w:tblBorders></w:tblPr>
  </w:style>
</w:styles>
