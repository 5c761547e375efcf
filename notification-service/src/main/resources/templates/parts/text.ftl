<#macro page name="" number="">
${name?has_content?then(t("hello.name", name), t("hello"))}

<#nested>

${number?has_content?then(t("questions.order", shop.contact, number), t("questions", shop.contact))}

${shop.name}
</#macro>

<#macro goods lines>
<#list lines as line>
${line.quantity} x ${line.title}<#if line.sku??> (${line.sku})</#if>
</#list>
</#macro>

<#macro address parts>
<#list parts>

${t("order.address")}:
<#items as part>
${part}
</#items>
</#list>
</#macro>
