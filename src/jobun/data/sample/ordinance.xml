<?xml version='1.0' encoding='UTF-8'?>
<!-- An invented law of a town that does not exist. It is not real law. -->
<Law Era="Reiwa" Year="2" Num="1" PromulgateMonth="3" PromulgateDay="10" LawType="Misc" Lang="ja">
  <LawNum>令和二年架空町条例第一号</LawNum>
  <LawBody>
    <LawTitle>架空町年金条例</LawTitle>
    <MainProvision>
      <Chapter Num="1">
        <ChapterTitle>第一章　総則</ChapterTitle>
        <Article Num="1">
          <ArticleCaption>（目的）</ArticleCaption>
          <ArticleTitle>第一条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">この条例は、架空町に暮らす人々が掛金を出し合い、高齢、長期の療養又は働き手の死亡に備える仕組み（以下「町年金」という。）を設け、もって町民が安心して住み続けられる町をつくることを目的とする。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="2">
          <ArticleCaption>（運営）</ArticleCaption>
          <ArticleTitle>第二条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">町年金は、前条の目的に沿って、町長が運営する。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="2">
            <ParagraphNum>２</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">町長は、窓口での受付その他の町年金の事務の一部を、規則で定める団体に任せることができる。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="3">
            <ParagraphNum>３</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">前項の規定により事務を任された団体（以下「受託団体」という。）の職員は、その事務を通じて知った個人の秘密を他人に知らせてはならない。</Sentence>
              <Sentence Num="2">その職を離れた後も、同様とする。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="3">
          <ArticleCaption>（定義）</ArticleCaption>
          <ArticleTitle>第三条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">この条例において、次の各号に掲げる用語の意義は、当該各号に定めるところによる。</Sentence>
            </ParagraphSentence>
            <Item Num="1">
              <ItemTitle>一</ItemTitle>
              <ItemSentence>
                <Column Num="1">
                  <Sentence Num="1">納付済月数</Sentence>
                </Column>
                <Column Num="2">
                  <Sentence Num="1">掛金の全額が納められた月の数をいう。</Sentence>
                </Column>
              </ItemSentence>
            </Item>
            <Item Num="2">
              <ItemTitle>二</ItemTitle>
              <ItemSentence>
                <Column Num="1">
                  <Sentence Num="1">免除月数</Sentence>
                </Column>
                <Column Num="2">
                  <Sentence Num="1">第二十九条第一項の規定により掛金を免除された月の数をいう。</Sentence>
                </Column>
              </ItemSentence>
            </Item>
            <Item Num="3">
              <ItemTitle>三</ItemTitle>
              <ItemSentence>
                <Column Num="1">
                  <Sentence Num="1">遺児</Sentence>
                </Column>
                <Column Num="2">
                  <Sentence Num="1">死亡した加入者に養われていた子であって、十八歳に満たないものをいう。</Sentence>
                </Column>
              </ItemSentence>
            </Item>
          </Paragraph>
          <Paragraph Num="2">
            <ParagraphNum>２</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">この条例にいう「配偶者」には、町長に共同生活の届出をした相手方を含むものとする。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
      </Chapter>
      <Chapter Num="2">
        <ChapterTitle>第二章　加入者</ChapterTitle>
        <Article Num="4">
          <ArticleCaption>（加入者の範囲）</ArticleCaption>
          <ArticleTitle>第四条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">次の各号のいずれかに該当する者は、町年金の加入者とする。</Sentence>
            </ParagraphSentence>
            <Item Num="1">
              <ItemTitle>一</ItemTitle>
              <ItemSentence>
                <Sentence Num="1">町内に住む十八歳以上六十二歳未満の者（次号又は第三号に該当する者を除く。以下「第一号加入者」という。）</Sentence>
              </ItemSentence>
            </Item>
            <Item Num="2">
              <ItemTitle>二</ItemTitle>
              <ItemSentence>
                <Sentence Num="1">町内の事業所で働く者であって、次のいずれにも該当するもの（以下「第二号加入者」という。）</Sentence>
              </ItemSentence>
              <Subitem1 Num="1">
                <Subitem1Title>イ</Subitem1Title>
                <Subitem1Sentence>
                  <Sentence Num="1">一週間の勤務時間が十六時間以上であること。</Sentence>
                </Subitem1Sentence>
              </Subitem1>
              <Subitem1 Num="2">
                <Subitem1Title>ロ</Subitem1Title>
                <Subitem1Sentence>
                  <Sentence Num="1">次のいずれかに該当すること。</Sentence>
                </Subitem1Sentence>
                <Subitem2 Num="1">
                  <Subitem2Title>（１）</Subitem2Title>
                  <Subitem2Sentence>
                    <Sentence Num="1">雇用の期間の定めがないこと。</Sentence>
                  </Subitem2Sentence>
                </Subitem2>
                <Subitem2 Num="2">
                  <Subitem2Title>（２）</Subitem2Title>
                  <Subitem2Sentence>
                    <Sentence Num="1">雇用の期間が六月を超えること。</Sentence>
                  </Subitem2Sentence>
                </Subitem2>
              </Subitem1>
              <Subitem1 Num="3">
                <Subitem1Title>ハ</Subitem1Title>
                <Subitem1Sentence>
                  <Sentence Num="1">イに規定する勤務について賃金を受けていること。</Sentence>
                </Subitem1Sentence>
              </Subitem1>
            </Item>
            <Item Num="3">
              <ItemTitle>三</ItemTitle>
              <ItemSentence>
                <Sentence Num="1">前号に掲げる者の配偶者であって、主にその者の収入で暮らしているもの（以下「第三号加入者」という。）</Sentence>
              </ItemSentence>
            </Item>
          </Paragraph>
          <Paragraph Num="2">
            <ParagraphNum>２</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">前項第三号に規定する主にその者の収入で暮らしているかどうかの判定の基準は、規則で定める。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="3">
            <ParagraphNum>３</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1" Function="main">架空町職員の給与及び退職手当に関する条例（平成十年架空町条例第八号）第二条に規定する職員は、第一項の規定にかかわらず、加入者としない。</Sentence>
              <Sentence Num="2" Function="proviso">ただし、同条例第十五条第二項の短時間勤務職員については、この限りでない。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="5">
          <ArticleCaption>（加入の日）</ArticleCaption>
          <ArticleTitle>第五条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">加入者の資格は、前条第一項各号のいずれかに該当することとなった日に生ずる。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="6">
          <ArticleCaption>（資格を失う日）</ArticleCaption>
          <ArticleTitle>第六条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">加入者は、次に掲げる事由が生じた日の翌日に、その資格を失う。</Sentence>
            </ParagraphSentence>
            <Item Num="1">
              <ItemTitle>一</ItemTitle>
              <ItemSentence>
                <Sentence Num="1">死亡したこと。</Sentence>
              </ItemSentence>
            </Item>
            <Item Num="2">
              <ItemTitle>二</ItemTitle>
              <ItemSentence>
                <Sentence Num="1">町外へ転出したこと（第二号加入者である場合を除く。）。</Sentence>
              </ItemSentence>
            </Item>
            <Item Num="3">
              <ItemTitle>三</ItemTitle>
              <ItemSentence>
                <Sentence Num="1">六十二歳の誕生日を迎えたこと。</Sentence>
              </ItemSentence>
            </Item>
            <Item Num="3_2">
              <ItemTitle>三の二</ItemTitle>
              <ItemSentence>
                <Sentence Num="1">第四条第三項本文の職員となったこと。</Sentence>
              </ItemSentence>
            </Item>
            <Item Num="4">
              <ItemTitle>四</ItemTitle>
              <ItemSentence>
                <Sentence Num="1">前各号に掲げるもののほか、第四条第一項各号のいずれにも該当しなくなったこと。</Sentence>
              </ItemSentence>
            </Item>
          </Paragraph>
        </Article>
        <Article Num="6_2">
          <ArticleCaption>（希望による加入）</ArticleCaption>
          <ArticleTitle>第六条の二</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">六十二歳以上六十七歳未満の町民は、町長に申し込んで、加入者となることができる。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="2">
            <ParagraphNum>２</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">前項の規定による申込みをした者は、いつでも、書面で町長に申し出て、脱退することができる。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="7">
          <ArticleCaption>（届出）</ArticleCaption>
          <ArticleTitle>第七条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">第一号加入者は、資格を得たとき、資格を失ったとき、又は氏名若しくは住所を変えたときは、その日から十四日以内に、その旨を町長に届け出なければならない。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="2">
            <ParagraphNum>２</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">第一号加入者と同居する親族は、本人に代わって、前項の届出をすることができる。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="3">
            <ParagraphNum>３</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">事業主は、その雇う第二号加入者及びその配偶者である第三号加入者の資格の得喪を、翌月の十日までに受託団体に届け出なければならない。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="4">
            <ParagraphNum>４</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">受託団体は、前項の規定による届出を受け付けたときは、七日以内に、その内容を町長に報告しなければならない。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="8">
          <ArticleCaption>（加入者証）</ArticleCaption>
          <ArticleTitle>第八条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">町長は、前条第一項の規定による届出又は同条第四項の規定による報告により新たな加入者を知ったときは、その者に加入者証を交付する。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="2">
            <ParagraphNum>２</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">加入者証をなくし、又は汚した者は、規則で定めるところにより、その再交付を受けることができる。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
      </Chapter>
      <Chapter Num="3">
        <ChapterTitle>第三章　給付</ChapterTitle>
        <Section Num="1">
          <SectionTitle>第一節　通則</SectionTitle>
          <Article Num="9">
            <ArticleCaption>（給付の種類）</ArticleCaption>
            <ArticleTitle>第九条</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1">町年金の給付は、次のとおりとする。</Sentence>
              </ParagraphSentence>
              <Item Num="1">
                <ItemTitle>一</ItemTitle>
                <ItemSentence>
                  <Sentence Num="1">長寿年金</Sentence>
                </ItemSentence>
              </Item>
              <Item Num="2">
                <ItemTitle>二</ItemTitle>
                <ItemSentence>
                  <Sentence Num="1">療養年金</Sentence>
                </ItemSentence>
              </Item>
              <Item Num="3">
                <ItemTitle>三</ItemTitle>
                <ItemSentence>
                  <Sentence Num="1">遺児年金</Sentence>
                </ItemSentence>
              </Item>
              <Item Num="4">
                <ItemTitle>四</ItemTitle>
                <ItemSentence>
                  <Sentence Num="1">弔慰一時金</Sentence>
                </ItemSentence>
              </Item>
            </Paragraph>
          </Article>
          <Article Num="10">
            <ArticleCaption>（請求及び決定）</ArticleCaption>
            <ArticleTitle>第十条</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1">給付を受けようとする者は、規則で定める書類を添えて、町長に請求しなければならない。</Sentence>
              </ParagraphSentence>
            </Paragraph>
            <Paragraph Num="2">
              <ParagraphNum>２</ParagraphNum>
              <ParagraphSentence>
                <Sentence Num="1">町長は、前項の規定による請求があった日から三十日以内に、支給するかどうかを決定し、請求した者に書面で知らせなければならない。</Sentence>
              </ParagraphSentence>
            </Paragraph>
          </Article>
          <Article Num="11">
            <ArticleCaption>（支払の時期）</ArticleCaption>
            <ArticleTitle>第十一条</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1" Function="main">第九条第一号から第三号までに掲げる給付（以下「年金」という。）は、毎年一月、四月、七月及び十月の十五日に、それぞれ前月までの三月分を支払う。</Sentence>
                <Sentence Num="2" Function="proviso">ただし、その日が町の休日に当たるときは、その直前の平日に支払う。</Sentence>
              </ParagraphSentence>
            </Paragraph>
          </Article>
          <Article Num="12">
            <ArticleCaption>（改定率）</ArticleCaption>
            <ArticleTitle>第十二条</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1">改定率は、令和二年度を一とし、町内の物価の動きに合わせて、年度ごとに規則で定める。</Sentence>
              </ParagraphSentence>
            </Paragraph>
            <Paragraph Num="2">
              <ParagraphNum>２</ParagraphNum>
              <ParagraphSentence>
                <Sentence Num="1">町長は、前項の改定率を定めようとするときは、あらかじめ、架空町年金審議会の意見を聴かなければならない。</Sentence>
              </ParagraphSentence>
            </Paragraph>
          </Article>
          <Article Num="13">
            <ArticleCaption>（受け取られなかった年金）</ArticleCaption>
            <ArticleTitle>第十三条</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1">年金を受ける権利を持つ者（以下「受給者」という。）が死亡した時にまだ支払われていない年金があるときは、その者と暮らしを共にしていた配偶者、子、父母又は孫（以下この条において「同居遺族」という。）は、その支払を求めることができる。</Sentence>
              </ParagraphSentence>
            </Paragraph>
            <Paragraph Num="2">
              <ParagraphNum>２</ParagraphNum>
              <ParagraphSentence>
                <Sentence Num="1">同居遺族が二人以上あるときは、前項に掲げた順序により、先の順位の者に支払う。</Sentence>
              </ParagraphSentence>
            </Paragraph>
            <Paragraph Num="3">
              <ParagraphNum>３</ParagraphNum>
              <ParagraphSentence>
                <Sentence Num="1">民法（明治二十九年法律第八十九号）第三十条の規定により失踪の宣告を受けた受給者は、前二項の規定の適用については、死亡した受給者とみなす。</Sentence>
                <Sentence Num="2">この場合において、同法第三十二条第一項の規定によりその宣告が取り消されたときは、町長は、支払をやり直すものとする。</Sentence>
              </ParagraphSentence>
            </Paragraph>
          </Article>
        </Section>
        <Section Num="2">
          <SectionTitle>第二節　長寿年金</SectionTitle>
          <Article Num="14">
            <ArticleCaption>（受けられる者）</ArticleCaption>
            <ArticleTitle>第十四条</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1" Function="main">長寿年金は、六十七歳になった者に支給する。</Sentence>
                <Sentence Num="2" Function="proviso">ただし、納付済月数と免除月数との合計が九十六月に満たない者には、支給しない。</Sentence>
              </ParagraphSentence>
            </Paragraph>
          </Article>
          <Article Num="15">
            <ArticleCaption>（長寿年金の額）</ArticleCaption>
            <ArticleTitle>第十五条</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1">長寿年金の年額は、三十六万円に改定率を乗じて得た額とする。</Sentence>
              </ParagraphSentence>
            </Paragraph>
            <Paragraph Num="2">
              <ParagraphNum>２</ParagraphNum>
              <ParagraphSentence>
                <Sentence Num="1">納付済月数が三百六十月に満たない者の長寿年金の年額は、前項の規定にかかわらず、同項の額に、次に掲げる月数の合計を三百六十で除して得た割合を乗じて得た額とする。</Sentence>
              </ParagraphSentence>
              <Item Num="1">
                <ItemTitle>一</ItemTitle>
                <ItemSentence>
                  <Sentence Num="1">納付済月数</Sentence>
                </ItemSentence>
              </Item>
              <Item Num="2">
                <ItemTitle>二</ItemTitle>
                <ItemSentence>
                  <Sentence Num="1">免除月数の三分の一に当たる月数</Sentence>
                </ItemSentence>
              </Item>
            </Paragraph>
          </Article>
          <Article Num="16">
            <ArticleCaption>（早めの受給）</ArticleCaption>
            <ArticleTitle>第十六条</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1">六十二歳以上六十七歳未満の者（第十四条ただし書に規定する者を除く。）は、町長に申し出て、長寿年金を早めに受け始めることができる。</Sentence>
              </ParagraphSentence>
            </Paragraph>
            <Paragraph Num="2">
              <ParagraphNum>２</ParagraphNum>
              <ParagraphSentence>
                <Sentence Num="1">前項の規定による申出をした者の長寿年金の年額は、前条の規定により計算した額から、規則で定める割合に当たる額を差し引いた額とする。</Sentence>
              </ParagraphSentence>
            </Paragraph>
          </Article>
          <Article Num="16_2">
            <ArticleCaption>（遅めの受給）</ArticleCaption>
            <ArticleTitle>第十六条の二</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1">長寿年金の受給者は、七十二歳になるまでの間、その受け始めを遅らせることを町長に申し出ることができる。</Sentence>
              </ParagraphSentence>
            </Paragraph>
            <Paragraph Num="2">
              <ParagraphNum>２</ParagraphNum>
              <ParagraphSentence>
                <Sentence Num="1">前条第二項の規定は、前項の規定による申出をした者について準用する。</Sentence>
                <Sentence Num="2">この場合において、同条第二項中「額から」とあるのは「額に」と、「差し引いた」とあるのは「加えた」と読み替えるものとする。</Sentence>
              </ParagraphSentence>
            </Paragraph>
          </Article>
          <Article Num="17">
            <ArticleCaption>（権利の消滅）</ArticleCaption>
            <ArticleTitle>第十七条</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1">長寿年金を受ける権利は、受給者の死亡によってのみ消滅する。</Sentence>
              </ParagraphSentence>
            </Paragraph>
          </Article>
        </Section>
        <Section Num="3">
          <SectionTitle>第三節　療養年金</SectionTitle>
          <Article Num="18">
            <ArticleCaption>（受けられる者）</ArticleCaption>
            <ArticleTitle>第十八条</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1" Function="main">療養年金は、加入者である間に負ったけが又はかかった病気により、別表に掲げる状態が一年以上続いている者に支給する。</Sentence>
                <Sentence Num="2" Function="proviso">ただし、掛金を十二月分以上滞納している者については、この限りでない。</Sentence>
              </ParagraphSentence>
            </Paragraph>
          </Article>
          <Article Num="19">
            <ArticleCaption>（療養年金の額）</ArticleCaption>
            <ArticleTitle>第十九条</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1">療養年金の年額は、別表の上欄に掲げる等級に応じ、同表の下欄に定める額に改定率を乗じて得た額とする。</Sentence>
              </ParagraphSentence>
            </Paragraph>
            <Paragraph Num="2">
              <ParagraphNum>２</ParagraphNum>
              <ParagraphSentence>
                <Sentence Num="1">療養年金の受給者が十八歳に満たない子を養っているときは、前項の額に、その子一人につき四万八千円を加える。</Sentence>
              </ParagraphSentence>
            </Paragraph>
          </Article>
          <Article Num="20">
            <ArticleCaption>（診断書の提出）</ArticleCaption>
            <ArticleTitle>第二十条</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1">療養年金の受給者は、二年ごとに、医師の診断書を町長に提出しなければならない。</Sentence>
              </ParagraphSentence>
            </Paragraph>
            <Paragraph Num="2">
              <ParagraphNum>２</ParagraphNum>
              <ParagraphSentence>
                <Sentence Num="1">町長は、前項の診断書により第十八条本文に規定する状態でなくなったと認めるときは、その翌月から療養年金の支給を止める。</Sentence>
              </ParagraphSentence>
            </Paragraph>
          </Article>
          <Article Num="21:23">
            <ArticleTitle>第二十一条から第二十三条まで</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1">削除</Sentence>
              </ParagraphSentence>
            </Paragraph>
          </Article>
        </Section>
        <Section Num="4">
          <SectionTitle>第四節　遺児年金及び弔慰一時金</SectionTitle>
          <Article Num="24">
            <ArticleCaption>（遺児年金）</ArticleCaption>
            <ArticleTitle>第二十四条</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1">加入者が死亡したときは、その遺児に、一人につき年額十八万円の遺児年金を支給する。</Sentence>
              </ParagraphSentence>
            </Paragraph>
            <Paragraph Num="2">
              <ParagraphNum>２</ParagraphNum>
              <ParagraphSentence>
                <Sentence Num="1">遺児年金を受ける権利は、遺児が次の各号のいずれかに該当したときは、消滅する。</Sentence>
              </ParagraphSentence>
              <Item Num="1">
                <ItemTitle>一</ItemTitle>
                <ItemSentence>
                  <Sentence Num="1">死亡したとき。</Sentence>
                </ItemSentence>
              </Item>
              <Item Num="2">
                <ItemTitle>二</ItemTitle>
                <ItemSentence>
                  <Sentence Num="1">十八歳になった後の最初の三月三十一日を過ぎたとき。</Sentence>
                </ItemSentence>
              </Item>
              <Item Num="3">
                <ItemTitle>三</ItemTitle>
                <ItemSentence>
                  <Sentence Num="1">親族以外の者の養子となったとき。</Sentence>
                </ItemSentence>
              </Item>
            </Paragraph>
            <Paragraph Num="3">
              <ParagraphNum>３</ParagraphNum>
              <ParagraphSentence>
                <Sentence Num="1">遺児を養育する者は、遺児が前項各号（第二号を除く。）のいずれかに該当したときは、一月以内に町長に知らせなければならない。</Sentence>
              </ParagraphSentence>
            </Paragraph>
          </Article>
          <Article Num="25">
            <ArticleCaption>（弔慰一時金）</ArticleCaption>
            <ArticleTitle>第二十五条</ArticleTitle>
            <Paragraph Num="1">
              <ParagraphNum/>
              <ParagraphSentence>
                <Sentence Num="1">納付済月数が二十四月以上である者が年金を一度も受けずに死亡したときは、その葬儀を行った者に弔慰一時金を支給する。</Sentence>
              </ParagraphSentence>
            </Paragraph>
            <Paragraph Num="2">
              <ParagraphNum>２</ParagraphNum>
              <ParagraphSentence>
                <Sentence Num="1">弔慰一時金の額は、次の表の上欄に掲げる納付済月数の区分に応じ、同表の下欄に定める額とする。</Sentence>
              </ParagraphSentence>
              <TableStruct>
                <Table>
                  <TableRow>
                    <TableColumn>
                      <Sentence>納付済月数</Sentence>
                    </TableColumn>
                    <TableColumn>
                      <Sentence>金額</Sentence>
                    </TableColumn>
                  </TableRow>
                  <TableRow>
                    <TableColumn>
                      <Sentence>二十四月以上百二十月未満</Sentence>
                    </TableColumn>
                    <TableColumn>
                      <Sentence>五万円</Sentence>
                    </TableColumn>
                  </TableRow>
                  <TableRow>
                    <TableColumn>
                      <Sentence>百二十月以上二百四十月未満</Sentence>
                    </TableColumn>
                    <TableColumn>
                      <Sentence>九万円</Sentence>
                    </TableColumn>
                  </TableRow>
                  <TableRow>
                    <TableColumn>
                      <Sentence>二百四十月以上</Sentence>
                    </TableColumn>
                    <TableColumn>
                      <Sentence>十四万円</Sentence>
                    </TableColumn>
                  </TableRow>
                </Table>
              </TableStruct>
            </Paragraph>
          </Article>
        </Section>
      </Chapter>
      <Chapter Num="3_2">
        <ChapterTitle>第三章の二　給付の制限</ChapterTitle>
        <Article Num="26">
          <ArticleCaption>（不正な受給）</ArticleCaption>
          <ArticleTitle>第二十六条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">うその申告その他の不正な方法で給付を受けた者は、受けた額の全部を町に返さなければならない。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="2">
            <ParagraphNum>２</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">町長は、前項に規定する者に対し、二年を限度として、前章第二節から第四節までの規定による給付をしないことができる。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="26_2">
          <ArticleCaption>（支払の一時停止）</ArticleCaption>
          <ArticleTitle>第二十六条の二</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">町長は、受給者が正当な理由なく第二十条第一項の診断書を提出せず、又は第三十六条の規定による調査に応じないときは、年金の支払を一時止めることができる。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
      </Chapter>
      <Chapter Num="4">
        <ChapterTitle>第四章　掛金</ChapterTitle>
        <Article Num="27">
          <ArticleCaption>（掛金の額）</ArticleCaption>
          <ArticleTitle>第二十七条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">掛金の月額は、四千二百円に改定率を乗じて得た額とする。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="2">
            <ParagraphNum>２</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">第二号加入者の掛金は、本人と事業主とが半分ずつ負担する。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="3">
            <ParagraphNum>３</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">第三号加入者は、掛金を納めることを要しない。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="28">
          <ArticleCaption>（納期限）</ArticleCaption>
          <ArticleTitle>第二十八条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">第一号加入者は、各月の掛金を、その翌月の二十五日までに納めなければならない。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="2">
            <ParagraphNum>２</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">第一号加入者は、一年分の掛金をまとめて前もって納めることができる。</Sentence>
              <Sentence Num="2">この場合においては、規則で定める額を割り引く。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="3">
            <ParagraphNum>３</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">前項前段の規定により納められた掛金は、加入者が年の途中で資格を失ったときは、残りの月の分（同項後段の規定により割り引かれた額を除く。）を返す。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="29">
          <ArticleCaption>（掛金の免除）</ArticleCaption>
          <ArticleTitle>第二十九条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">町長は、次の各号のいずれかに該当する第一号加入者から申請があったときは、掛金を免除することができる。</Sentence>
            </ParagraphSentence>
            <Item Num="1">
              <ItemTitle>一</ItemTitle>
              <ItemSentence>
                <Sentence Num="1">前年の所得が規則で定める額以下である者</Sentence>
              </ItemSentence>
            </Item>
            <Item Num="2">
              <ItemTitle>二</ItemTitle>
              <ItemSentence>
                <Sentence Num="1">学校に通う学生又は生徒</Sentence>
              </ItemSentence>
            </Item>
            <Item Num="3">
              <ItemTitle>三</ItemTitle>
              <ItemSentence>
                <Sentence Num="1">火災、風水害その他の災害で住まいを失った者</Sentence>
              </ItemSentence>
            </Item>
            <Item Num="4">
              <ItemTitle>四</ItemTitle>
              <ItemSentence>
                <Sentence Num="1">出産の予定日の二月前から出産の六月後までの間にある者</Sentence>
              </ItemSentence>
            </Item>
          </Paragraph>
          <Paragraph Num="2">
            <ParagraphNum>２</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1" Function="main">前項の規定による免除の期間は、一回の申請につき一年以内とする。</Sentence>
              <Sentence Num="2" Function="proviso">ただし、同項第二号に掲げる者については、同号の学校を卒業する月までとすることができる。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="30">
          <ArticleCaption>（後からの納付）</ArticleCaption>
          <ArticleTitle>第三十条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">前条第一項の規定により掛金を免除された者は、免除された月から七年以内に限り、町長の承認を受けて、その掛金を後から納めることができる。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="31">
          <ArticleCaption>（督促及び延滞金）</ArticleCaption>
          <ArticleTitle>第三十一条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">町長は、第二十八条第一項の期限までに掛金を納めない者に対し、その期限から二十日以内に督促状を送らなければならない。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="2">
            <ParagraphNum>２</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">前項の督促状には、発送の日から十日以上先の日を、納付の期限として記載する。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="3">
            <ParagraphNum>３</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1" Function="main">第一項の規定による督促を受けた者は、前項の期限の翌日から納付の日までの日数に応じ、年九・五パーセントの割合で計算した延滞金を納めなければならない。</Sentence>
              <Sentence Num="2" Function="proviso">ただし、次項の規定により免除されたときは、この限りでない。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="4">
            <ParagraphNum>４</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">町長は、災害その他やむを得ない事情があると認めるときは、延滞金を免除することができる。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="5">
            <ParagraphNum>５</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">前各項に定めるもののほか、督促の手続については、架空町税条例（昭和五十年架空町条例第三号）第十二条から第十四条までの規定の例による。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
      </Chapter>
      <Chapter Num="5">
        <ChapterTitle>第五章　審議会</ChapterTitle>
        <Article Num="32">
          <ArticleCaption>（設置）</ArticleCaption>
          <ArticleTitle>第三十二条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">町年金の運営について町長に意見を述べるため、架空町年金審議会（以下この章において「審議会」という。）を置く。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="2">
            <ParagraphNum>２</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">審議会は、委員九人以内で組織する。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="3">
            <ParagraphNum>３</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">委員は、加入者、受給者及び事業主のうちから、町長が任命する。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="4">
            <ParagraphNum>４</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1" Function="main">委員の任期は、三年とする。</Sentence>
              <Sentence Num="2" Function="proviso">ただし、欠員を補うために任命された委員の任期は、前任者の残りの期間とする。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="33">
          <ArticleCaption>（会議）</ArticleCaption>
          <ArticleTitle>第三十三条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">会長は、審議会の会議を開こうとするときは、その日時、場所及び議題を公告しなければならない。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="2">
            <ParagraphNum>２</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">前項の公告は、会議の日の十日前までに行う。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="3">
            <ParagraphNum>３</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">審議会の議事は、委員の三分の二以上が出席し、その過半数の賛成で決める。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="34">
          <ArticleCaption>（部会）</ArticleCaption>
          <ArticleTitle>第三十四条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">審議会は、療養年金の等級を審査するため、部会を置くことができる。</Sentence>
            </ParagraphSentence>
          </Paragraph>
          <Paragraph Num="2">
            <ParagraphNum>２</ParagraphNum>
            <ParagraphSentence>
              <Sentence Num="1">第三十二条第四項及び前条の規定は、部会について準用する。</Sentence>
              <Sentence Num="2">この場合において、第三十二条第四項中「三年」とあるのは「一年」と、前条第一項中「会長」とあるのは「部会長」と、同条第二項中「前項の公告」とあるのは「前項の公告及び委員への通知」と、「十日前」とあるのは「三日前」と読み替えるものとする。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
      </Chapter>
      <Chapter Num="6">
        <ChapterTitle>第六章　雑則</ChapterTitle>
        <Article Num="35">
          <ArticleCaption>（不服の申出）</ArticleCaption>
          <ArticleTitle>第三十五条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">第十条第二項の規定による決定又は第二十六条第二項若しくは第二十六条の二の規定による処分に不服がある者は、それを知った日の翌日から六十日以内に、町長に見直しを求めることができる。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="36">
          <ArticleCaption>（調査）</ArticleCaption>
          <ArticleTitle>第三十六条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">町長は、給付又は掛金について必要があるときは、加入者、受給者又は事業主に書類の提出を求め、又は職員に質問させることができる。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="37">
          <ArticleCaption>（時効）</ArticleCaption>
          <ArticleTitle>第三十七条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">給付を受ける権利は、請求できる日から四年間請求しないときは、時効により消滅する。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
        <Article Num="38">
          <ArticleCaption>（委任）</ArticleCaption>
          <ArticleTitle>第三十八条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">この条例に定めるもののほか、町年金の運営に必要な事項は、規則で定める。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
      </Chapter>
      <Chapter Num="7">
        <ChapterTitle>第七章　罰則</ChapterTitle>
        <Article Num="39">
          <ArticleTitle>第三十九条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">次の各号のいずれかに該当する者は、五万円以下の過料に処する。</Sentence>
            </ParagraphSentence>
            <Item Num="1">
              <ItemTitle>一</ItemTitle>
              <ItemSentence>
                <Sentence Num="1">第七条第一項又は第三項の規定に違反して、届出をせず、又はうその届出をした者</Sentence>
              </ItemSentence>
            </Item>
            <Item Num="2">
              <ItemTitle>二</ItemTitle>
              <ItemSentence>
                <Sentence Num="1">第三十六条の規定による書類の提出を拒んだ者</Sentence>
              </ItemSentence>
            </Item>
          </Paragraph>
        </Article>
        <Article Num="40">
          <ArticleTitle>第四十条</ArticleTitle>
          <Paragraph Num="1">
            <ParagraphNum/>
            <ParagraphSentence>
              <Sentence Num="1">第二条第三項の規定に違反して秘密を他人に知らせた者は、三十万円以下の罰金に処する。</Sentence>
            </ParagraphSentence>
          </Paragraph>
        </Article>
      </Chapter>
    </MainProvision>
    <SupplProvision>
      <SupplProvisionLabel>附　則</SupplProvisionLabel>
      <Article Num="1">
        <ArticleCaption>（施行期日）</ArticleCaption>
        <ArticleTitle>第一条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1" Function="main">この条例は、令和二年四月一日から施行する。</Sentence>
            <Sentence Num="2" Function="proviso">ただし、第五章の規定は、公布の日から施行する。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
      <Article Num="2">
        <ArticleCaption>（長寿年金の要件の特例）</ArticleCaption>
        <ArticleTitle>第二条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">この条例の施行の日（次条において「施行日」という。）に五十五歳以上である者に対する第十四条の規定の適用については、同条ただし書中「九十六月」とあるのは、「四十八月」とする。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
      <Article Num="3">
        <ArticleCaption>（旧制度の積立期間）</ArticleCaption>
        <ArticleTitle>第三条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">施行日の前日までに廃止前の架空町敬老積立金条例（平成五年架空町条例第十二号。以下「旧条例」という。）第四条の規定により積立てをした月は、納付済月数に含める。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
      <Article Num="4">
        <ArticleCaption>（延滞金の割合の特例）</ArticleCaption>
        <ArticleTitle>第四条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">第三十一条第三項に規定する延滞金の年九・五パーセントの割合は、当分の間、同項の規定にかかわらず、年四・五パーセントとする。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
    </SupplProvision>
    <SupplProvision AmendLawNum="令和五年三月一五日架空町条例第七号" Extract="true">
      <SupplProvisionLabel>附　則</SupplProvisionLabel>
      <Article Num="1">
        <ArticleCaption>（施行期日）</ArticleCaption>
        <ArticleTitle>第一条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">この条例は、令和五年四月一日から施行する。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
      <Article Num="3">
        <ArticleCaption>（療養年金に関する経過措置）</ArticleCaption>
        <ArticleTitle>第三条</ArticleTitle>
        <Paragraph Num="1">
          <ParagraphNum/>
          <ParagraphSentence>
            <Sentence Num="1">この条例による改正後の架空町年金条例（次項において「新条例」という。）第十八条ただし書の規定は、令和八年三月三十一日までに負ったけが又はかかった病気については、直近の六月間に掛金の滞納がない者には、適用しない。</Sentence>
          </ParagraphSentence>
        </Paragraph>
        <Paragraph Num="2">
          <ParagraphNum>２</ParagraphNum>
          <ParagraphSentence>
            <Sentence Num="1">この条例による改正前の第二十一条の規定により支給されている見舞金は、新条例第十八条の療養年金とみなす。</Sentence>
          </ParagraphSentence>
        </Paragraph>
      </Article>
    </SupplProvision>
    <AppdxTable>
      <AppdxTableTitle>別表</AppdxTableTitle>
      <RelatedArticleNum>（第十八条、第十九条関係）</RelatedArticleNum>
      <TableStruct>
        <Table>
          <TableRow>
            <TableColumn>
              <Sentence>等級</Sentence>
            </TableColumn>
            <TableColumn>
              <Sentence>状態</Sentence>
            </TableColumn>
            <TableColumn>
              <Sentence>年額</Sentence>
            </TableColumn>
          </TableRow>
          <TableRow>
            <TableColumn>
              <Sentence>一級</Sentence>
            </TableColumn>
            <TableColumn>
              <Sentence>食事、着替えその他の身の回りのことに常に介助が必要な状態</Sentence>
            </TableColumn>
            <TableColumn>
              <Sentence>四十八万円</Sentence>
            </TableColumn>
          </TableRow>
          <TableRow>
            <TableColumn>
              <Sentence>二級</Sentence>
            </TableColumn>
            <TableColumn>
              <Sentence>一人で外出することができない状態</Sentence>
            </TableColumn>
            <TableColumn>
              <Sentence>三十六万円</Sentence>
            </TableColumn>
          </TableRow>
          <TableRow>
            <TableColumn>
              <Sentence>三級</Sentence>
            </TableColumn>
            <TableColumn>
              <Sentence>働く時間を半分以下に減らさなければならない状態</Sentence>
            </TableColumn>
            <TableColumn>
              <Sentence>二十万円</Sentence>
            </TableColumn>
          </TableRow>
        </Table>
      </TableStruct>
    </AppdxTable>
  </LawBody>
</Law>
