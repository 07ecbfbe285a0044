<?xml version="1.0" encoding="UTF-8"?>
<empresas>
<ontologia nome="own.ttl">@prefix m: &lt;https://minerador.example/ontology#&gt; .
@prefix : &lt;urn:mine#&gt; .
:founded a m:Field ; m:term "by Ann" .
:naics a m:Field ; m:term "NAICS unknown" .
:opening_hours a m:Field ; m:term "by appointment" .
:delivery_terms a m:Field ; m:term "FOB" ; m:xml "entrega" .
:rejected a m:Field ; m:pattern "\\d+%" .
:horario a m:Field ; m:term "noon" ; m:xml "anoFundacao" .
:branch_line a m:Field ; m:term "line 7" ; m:predicate "address_phone" ; m:xml "telefoneLocal" .
</ontologia>
<empresa>
  <nomeEmpresa>Wren Tooling</nomeEmpresa>
  <site>wren.example</site>
  <paisEmpresa>US</paisEmpresa>
  <ramo>
    <nomeRamo>Máquinas</nomeRamo>
    <nomeAtividade>Serviços</nomeAtividade>
  </ramo>
  <contato>
    <endereco>
      <uf>OH</uf>
      <zpt>45402</zpt>
      <cidade>Dayton</cidade>
      <via>9 Mill Rd</via>
      <pais>US</pais>
    </endereco>
    <comunicacao>
      <telefone>+19375550142</telefone>
    </comunicacao>
  </contato>
  <palpite>
    <categoria>industry</categoria>
    <rotulo>machinery</rotulo>
    <confianca>0.65</confianca>
    <palavras>tooling, machine shop, jigs, machine, dies, mill, fixtures, naics</palavras>
  </palpite>
  <palpite>
    <categoria>industry</categoria>
    <rotulo>chemicals_materials</rotulo>
    <confianca>0.05</confianca>
    <palavras>dies, tooling, mill, fixtures, naics, ask, parts, fob</palavras>
  </palpite>
  <palpite>
    <categoria>industry</categoria>
    <rotulo>home_garden</rotulo>
    <confianca>0.03</confianca>
    <palavras>tooling, fixtures, mill, naics, machine, shop, closed, make</palavras>
  </palpite>
  <palpite>
    <categoria>activities</categoria>
    <rotulo>services</rotulo>
    <confianca>0.47</confianca>
    <palavras>appointment, machine shop, jigs, fixtures, mill, machine, line, shop, parts</palavras>
  </palpite>
  <palpite>
    <categoria>activities</categoria>
    <rotulo>retailer</rotulo>
    <confianca>0.14</confianca>
    <palavras>shop, tooling, machine</palavras>
  </palpite>
  <palpite>
    <categoria>activities</categoria>
    <rotulo>manufacturer</rotulo>
    <confianca>0.13</confianca>
    <palavras>machine shop, jigs, fixtures, mill, machine, line, shop, parts</palavras>
  </palpite>
  <telefoneLocal>line 7</telefoneLocal>
  <entrega>FOB</entrega>
  <founded>by Ann</founded>
  <anoFundacao>noon</anoFundacao>
  <naics>NAICS unknown</naics>
  <opening_hours>by appointment</opening_hours>
  <rejected>2%</rejected>
  <evidencia>
    <campo>name</campo>
    <valor>Wren Tooling</valor>
    <pagina>http://wren.example/</pagina>
    <trecho>Wren Tooling</trecho>
    <metodo>title</metodo>
    <confianca>0.88</confianca>
  </evidencia>
  <evidencia>
    <campo>phones</campo>
    <valor>+19375550142</valor>
    <pagina>http://wren.example/</pagina>
    <trecho>Call 937-555-0142 and ask for line 7.</trecho>
    <metodo>text</metodo>
    <confianca>0.92</confianca>
  </evidencia>
  <evidencia>
    <campo>addresses</campo>
    <valor>9 Mill Rd, Dayton, OH, 45402, US</valor>
    <pagina>http://wren.example/</pagina>
    <trecho>9 Mill Rd, Dayton, OH 45402</trecho>
    <metodo>text</metodo>
    <confianca>0.93</confianca>
  </evidencia>
  <evidencia>
    <campo>branch_line</campo>
    <valor>line 7</valor>
    <pagina>http://wren.example/</pagina>
    <trecho>parts are rejected. 9 Mill Rd, Dayton, OH 45402 Call 937-555-0142 and ask for line 7.</trecho>
    <metodo>term</metodo>
    <confianca>0.8</confianca>
  </evidencia>
  <evidencia>
    <campo>delivery_terms</campo>
    <valor>FOB</valor>
    <pagina>http://wren.example/</pagina>
    <trecho>Open Monday to Friday, 8:00-17:00, or by appointment; closed at noon. We ship FOB, and 2% of parts are rejected. 9 Mill Rd, Dayton, OH 45402 Call 937-555-0142</trecho>
    <metodo>term</metodo>
    <confianca>0.8</confianca>
  </evidencia>
  <evidencia>
    <campo>founded</campo>
    <valor>by Ann</valor>
    <pagina>http://wren.example/</pagina>
    <trecho>Wren Tooling Founded in 1962 by Ann. We are a machine shop, and make dies, jigs and fixtures. NAICS unknown. Open</trecho>
    <metodo>term</metodo>
    <confianca>0.8</confianca>
  </evidencia>
  <evidencia>
    <campo>horario</campo>
    <valor>noon</valor>
    <pagina>http://wren.example/</pagina>
    <trecho>unknown. Open Monday to Friday, 8:00-17:00, or by appointment; closed at noon. We ship FOB, and 2% of parts are rejected. 9 Mill Rd, Dayton, OH 45402 Call</trecho>
    <metodo>term</metodo>
    <confianca>0.8</confianca>
  </evidencia>
  <evidencia>
    <campo>naics</campo>
    <valor>NAICS unknown</valor>
    <pagina>http://wren.example/</pagina>
    <trecho>in 1962 by Ann. We are a machine shop, and make dies, jigs and fixtures. NAICS unknown. Open Monday to Friday, 8:00-17:00, or by appointment; closed at noon. We</trecho>
    <metodo>term</metodo>
    <confianca>0.8</confianca>
  </evidencia>
  <evidencia>
    <campo>opening_hours</campo>
    <valor>by appointment</valor>
    <pagina>http://wren.example/</pagina>
    <trecho>jigs and fixtures. NAICS unknown. Open Monday to Friday, 8:00-17:00, or by appointment; closed at noon. We ship FOB, and 2% of parts are rejected. 9 Mill Rd,</trecho>
    <metodo>term</metodo>
    <confianca>0.8</confianca>
  </evidencia>
  <evidencia>
    <campo>rejected</campo>
    <valor>2%</valor>
    <pagina>http://wren.example/</pagina>
    <trecho>to Friday, 8:00-17:00, or by appointment; closed at noon. We ship FOB, and 2% of parts are rejected. 9 Mill Rd, Dayton, OH 45402 Call 937-555-0142 and ask</trecho>
    <metodo>pattern</metodo>
    <confianca>0.8</confianca>
  </evidencia>
  <evidencia>
    <campo>industry</campo>
    <valor>machinery</valor>
    <pagina>http://wren.example/</pagina>
    <trecho>tooling, machine shop, jigs, machine, dies, mill, fixtures, naics</trecho>
    <metodo>classifier</metodo>
    <confianca>0.65</confianca>
  </evidencia>
  <evidencia>
    <campo>activities</campo>
    <valor>services</valor>
    <pagina>http://wren.example/</pagina>
    <trecho>appointment, machine shop, jigs, fixtures, mill, machine, line, shop, parts</trecho>
    <metodo>classifier</metodo>
    <confianca>0.47</confianca>
  </evidencia>
</empresa>
</empresas>
