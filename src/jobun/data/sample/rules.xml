<?xml version='1.0' encoding='UTF-8'?>
<!-- An invented law of a town that does not exist. It is not real law. -->
<Law Era="Reiwa" Year="2" Num="2" PromulgateMonth="3" PromulgateDay="20" LawType="Rule" Lang="ja">
  <LawNum>令和二年架空町規則第二号</LawNum>
  <LawBody>
    <LawTitle>架空町年金条例施行規則</LawTitle>
    <EnactStatement>架空町年金条例（令和二年架空町条例第一号）の規定に基づき、架空町年金条例施行規則を次のように定める。</EnactStatement>
    <MainProvision>
      <Article Num="1">
        <ArticleCaption>（趣旨）</ArticleCaption>
        <ArticleTitle>第一条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">この規則は、架空町年金条例（令和二年架空町条例第一号。以下「条例」という。）を実施するための細目を定める。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
      <Article Num="2">
        <ArticleCaption>（受託団体）</ArticleCaption>
        <ArticleTitle>第二条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">条例第二条第二項の規則で定める団体は、架空町商工会及び架空町くらし協同組合とする。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
      <Article Num="3">
        <ArticleCaption>（第三号加入者の判定）</ArticleCaption>
        <ArticleTitle>第三条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">条例第四条第二項の規則で定める基準は、年間の収入が百十万円未満であり、かつ、配偶者である第二号加入者の年間の収入の半分に満たないこととする。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
      <Article Num="4">
        <ArticleCaption>（届出の方法）</ArticleCaption>
        <ArticleTitle>第四条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">条例第七条第一項の規定による届出は、次に掲げる事項を書いた届書を町役場の窓口に出して行う。</Sentence>
          </ParagraphSentence>
          <Item Num="1">
            <ItemTitle>一</ItemTitle>
            <ItemSentence>
              <Sentence Num="1">氏名、生年月日及び住所</Sentence>
            </ItemSentence>
          </Item>
          <Item Num="2">
            <ItemTitle>二</ItemTitle>
            <ItemSentence>
              <Sentence Num="1">届出の理由及びそれが生じた日</Sentence>
            </ItemSentence>
          </Item>
          <Item Num="3">
            <ItemTitle>三</ItemTitle>
            <ItemSentence>
              <Sentence Num="1">加入者証の交付を受けている者にあっては、加入者番号</Sentence>
            </ItemSentence>
          </Item>
        </Paragraph>
        <Paragraph Num="2">
          <ParagraphNum>２</ParagraphNum>
          <ParagraphSentence>
            <Sentence Num="1">前項の届書は、郵送し、又は町の電子申請の仕組みを使って送ることができる。</Sentence>
          </ParagraphSentence>
        </Paragraph>
        <Paragraph Num="3">
          <ParagraphNum>３</ParagraphNum>
          <ParagraphSentence>
            <Sentence Num="1">前二項の規定は、条例第六条の二第一項の規定による申込み及び同条第二項の規定による申出について準用する。</Sentence>
            <Sentence Num="2">この場合において、第一項各号列記以外の部分中「届書」とあり、及び前項中「届書」とあるのは、「申込書又は申出書」と読み替えるものとする。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
      <Article Num="5">
        <ArticleCaption>（加入者証の再交付）</ArticleCaption>
        <ArticleTitle>第五条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">条例第八条第二項の規定により加入者証の再交付を受けようとする者は、本人であることを示す書類を見せて、町長に申請しなければならない。</Sentence>
          </ParagraphSentence>
        </Paragraph>
        <Paragraph Num="2">
          <ParagraphNum>２</ParagraphNum>
          <ParagraphSentence>
            <Sentence Num="1">前項の規定による申請の手数料は、一件につき三百円とする。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
      <Article Num="6">
        <ArticleCaption>（請求に添える書類）</ArticleCaption>
        <ArticleTitle>第六条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">条例第十条第一項の規則で定める書類は、次の各号に掲げる給付の区分に応じ、当該各号に定めるものとする。</Sentence>
          </ParagraphSentence>
          <Item Num="1">
            <ItemTitle>一</ItemTitle>
            <ItemSentence>
              <Column Num="1">
                <Sentence Num="1">長寿年金</Sentence>
              </Column>
              <Column Num="2">
                <Sentence Num="1">加入者証及び振込先の口座が分かる書類</Sentence>
              </Column>
            </ItemSentence>
          </Item>
          <Item Num="2">
            <ItemTitle>二</ItemTitle>
            <ItemSentence>
              <Column Num="1">
                <Sentence Num="1">療養年金</Sentence>
              </Column>
              <Column Num="2">
                <Sentence Num="1">前号に定める書類及び医師の診断書</Sentence>
              </Column>
            </ItemSentence>
          </Item>
          <Item Num="3">
            <ItemTitle>三</ItemTitle>
            <ItemSentence>
              <Column Num="1">
                <Sentence Num="1">遺児年金及び弔慰一時金</Sentence>
              </Column>
              <Column Num="2">
                <Sentence Num="1">死亡の事実が分かる書類</Sentence>
              </Column>
            </ItemSentence>
          </Item>
        </Paragraph>
      </Article>
      <Article Num="7">
        <ArticleCaption>（改定率）</ArticleCaption>
        <ArticleTitle>第七条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">条例第十二条第一項の規定により定める令和五年度以後の改定率は、一・〇二五とする。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
      <Article Num="8">
        <ArticleCaption>（早めの受給及び遅めの受給の割合）</ArticleCaption>
        <ArticleTitle>第八条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">条例第十六条第二項の規則で定める割合は、早めた月数一月につき千分の三とする。</Sentence>
          </ParagraphSentence>
        </Paragraph>
        <Paragraph Num="2">
          <ParagraphNum>２</ParagraphNum>
          <ParagraphSentence>
            <Sentence Num="1">条例第十六条の二第二項において準用する条例第十六条第二項の規則で定める割合は、遅らせた月数一月につき千分の六とする。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
      <Article Num="9">
        <ArticleCaption>（前納の割引）</ArticleCaption>
        <ArticleTitle>第九条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">条例第二十八条第二項後段の規則で定める額は、一年分につき千五百円とする。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
      <Article Num="10">
        <ArticleCaption>（免除の所得基準）</ArticleCaption>
        <ArticleTitle>第十条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">条例第二十九条第一項第一号の規則で定める額は、八十五万円に、養っている親族一人につき三十万円を加えた額とする。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
      <Article Num="11">
        <ArticleCaption>（免除の申請）</ArticleCaption>
        <ArticleTitle>第十一条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1" Function="main">条例第二十九条第一項の申請は、所得又は在学の状況が分かる書類を添えて行う。</Sentence>
            <Sentence Num="2" Function="proviso">ただし、同項第三号又は第四号に掲げる者は、書類を添えることを要しない。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
      <Article Num="12">
        <ArticleCaption>（後からの納付の申請）</ArticleCaption>
        <ArticleTitle>第十二条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">第四条第一項及び第二項の規定は、条例第三十条の承認の申請について準用する。</Sentence>
            <Sentence Num="2">この場合において、次の表の上欄に掲げる規定中同表の中欄に掲げる字句は、それぞれ同表の下欄に掲げる字句と読み替えるものとする。</Sentence>
          </ParagraphSentence>
          <TableStruct>
            <Table>
              <TableRow>
                <TableColumn>
                  <Sentence>第四条第一項</Sentence>
                </TableColumn>
                <TableColumn>
                  <Sentence>届書</Sentence>
                </TableColumn>
                <TableColumn>
                  <Sentence>申請書</Sentence>
                </TableColumn>
              </TableRow>
              <TableRow>
                <TableColumn>
                  <Sentence>第四条第一項第二号</Sentence>
                </TableColumn>
                <TableColumn>
                  <Sentence>届出の理由及びそれが生じた日</Sentence>
                </TableColumn>
                <TableColumn>
                  <Sentence>後から納めようとする月</Sentence>
                </TableColumn>
              </TableRow>
              <TableRow>
                <TableColumn>
                  <Sentence>第四条第二項</Sentence>
                </TableColumn>
                <TableColumn>
                  <Sentence>前項の届書</Sentence>
                </TableColumn>
                <TableColumn>
                  <Sentence>前項の申請書</Sentence>
                </TableColumn>
              </TableRow>
            </Table>
          </TableStruct>
        </Paragraph>
      </Article>
    </MainProvision>
    <SupplProvision>
      <SupplProvisionLabel>附　則</SupplProvisionLabel>
      <Paragraph Num="1">
        <ParagraphCaption>（施行期日）</ParagraphCaption>
        <ParagraphNum>１</ParagraphNum>
        <ParagraphSentence>
          <Sentence Num="1">この規則は、条例の施行の日から施行する。</Sentence>
        </ParagraphSentence>
      </Paragraph>
      <Paragraph Num="2">
        <ParagraphCaption>（手数料の特例）</ParagraphCaption>
        <ParagraphNum>２</ParagraphNum>
        <ParagraphSentence>
          <Sentence Num="1">第五条第二項の手数料は、令和三年三月三十一日までの間は、同項の規定にかかわらず、無料とする。</Sentence>
        </ParagraphSentence>
      </Paragraph>
    </SupplProvision>
    <SupplProvision AmendLawNum="令和五年三月二〇日架空町規則第四号">
      <SupplProvisionLabel>附　則</SupplProvisionLabel>
      <Paragraph Num="1">
        <ParagraphNum/>
        <ParagraphSentence>
          <Sentence Num="1">この規則は、令和五年四月一日から施行する。</Sentence>
        </ParagraphSentence>
      </Paragraph>
    </SupplProvision>
  </LawBody>
</Law>
